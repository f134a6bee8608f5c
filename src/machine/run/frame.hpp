#pragma once

#include <algorithm>

#include "compile/bytecode.hpp"
#include "machine/values/heap.hpp"

namespace montmort::machine {

enum class FrameState : uint8_t {
    call,      // not a generator
    paused,    // a generator that will go on at `pc`
    running,   // a generator on the stack
    finished,  // a generator whose first register holds what it returned
};

// A call in progress, followed by its registers. A generator is a frame that the model holds as a value.
struct Frame : Object {
    uint32_t code;
    uint32_t pc;    // the instruction that is to run, or that waits for the frame above
    uint32_t site;  // in the prelude: the model's instruction that led here. Else `no_site`
    uint32_t capacity;
    Frame* parent;

    static constexpr uint32_t no_site = ~uint32_t{0};

    Value* registers() { return reinterpret_cast<Value*>(this + 1); }
    FrameState state() const { return static_cast<FrameState>(flavour); }
    void set_state(FrameState state) { flavour = static_cast<uint8_t>(state); }
    uint32_t model_pc() const { return site == no_site ? pc : site; }
};

// What a compound or a generator holds.
void for_each_part(Value object, const auto& visit) {
    if (object.as().type == Type::generator) {
        auto& frame = object.as<Frame>();
        for (const Value held : std::span(frame.registers(), frame.capacity)) visit(held);
        return;
    }
    visit(object.as<Compound>().extra);
    for (const Value item : object.as<Compound>().values()) visit(item);
}

inline Frame& make_frame(Heap& heap, size_t registers) {
    registers = std::max<size_t>(registers, 1);
    auto& frame = heap.make<Frame>(Type::generator, registers * sizeof(Value));
    frame.capacity = static_cast<uint32_t>(registers);
    frame.parent = nullptr;
    std::fill_n(frame.registers(), registers, Value::unbound());
    return frame;
}

}  // namespace montmort::machine
