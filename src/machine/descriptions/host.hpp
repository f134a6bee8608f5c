#pragma once

#include <functional>

#include "machine/descriptions/packer.hpp"
#include "machine/library/native.hpp"
#include "machine/machine.hpp"
#include "machine/values/tracer.hpp"

namespace montmort::machine {

// What an entry returned in place of a result, such as `impartial(start, moves)`.
struct Described {
    struct Argument {
        std::string name;
        std::optional<std::string> packed;  // unless it is a function
        Span span;                          // to blame for what a function does
    };

    std::string kind;  // "impartial"
    std::vector<Argument> arguments;
};

// Runs a program that may neither draw nor choose: an entry that returns a description, whose functions can then be
// called, or an expression over a description's quantities.
class Host {
public:
    // The value of the internal question under which an entry is run.
    static constexpr std::string_view serving = "_serve(result)";

    // Irrational numbers are enclosed if it `traces`, or the program mentions `fixed_point`.
    Host(std::shared_ptr<const compile::Program> program, Monitor& monitor, bool traces = false);

    // Runs the entry, or where the program has rows, that of one row. Null if it makes no description.
    const Described* describe(uint64_t row = 0);
    // Whether that differs in nothing but its first argument from the one before, in all that its functions can read.
    bool has_same_rules() const { return has_same_rules_; }

    // Calls one of its arguments, from the state in which the entry left the program. `read` gets the result, with an
    // iterator's items as a tuple. It runs as a built-in does, and so may be run again.
    void call(size_t function, std::string_view packed, const std::function<void(Value)>& read);
    // False, where that would be refused. Another machine, whose runtime has this host, can then explore the call.
    bool call_unless_it_draws(size_t function, std::string_view packed, const std::function<void(Value)>& read);

    // The value of the program's question. `field` gives what a name in it means, or else Value::unbound().
    Value evaluate(const std::function<Value(std::string_view)>& field);

    const Described& described() const { return described_; }
    const compile::Code& code_of(Value function) const {
        return machine_.program().codes[function.as<Compound>().extra.as_small()];
    }

    Runtime& runtime() { return machine_.runtime; }
    Tracer* tracer() { return tracer_ ? &*tracer_ : nullptr; }
    Packer& packer() { return packer_; }
    uint64_t work() const { return machine_.work() + work_; }

    // For the natives. The first is the body of one that describes a game, whose arguments have been checked.
    static Value make(Runtime& runtime, std::string_view native, std::span<const Value> arguments);
    Value take(Value result);
    Value request();
    Value reply(Value result);
    Value field(Value name) const { return (*field_)(text_of(name)); }

private:
    Stop open();
    bool run_entry();
    void restart();
    bool attempt_call(size_t function, std::string_view packed, const std::function<void(Value)>& read, bool may_draw);
    bool is_at(std::string_view native) const;
    Span place() const { return machine_.program().spans[machine_.interpreter.play.top->model_pc()]; }
    [[noreturn]] void refuse_stop(Stop stop, const std::string& who) const;

    std::optional<Tracer> tracer_;
    Machine machine_;
    Packer packer_;
    uint64_t work_ = 0;
    std::string opening_;
    uint64_t row_ = 0;
    std::optional<Span> made_at_;  // of the last description
    Described described_;
    std::string waiting_;  // the state in which requests are taken
    bool has_same_rules_ = false;

    struct Request {
        size_t function;
        std::string_view packed;
        const std::function<void(Value)>* read;
    };
    std::optional<Request> request_;
    const std::function<Value(std::string_view)>* field_ = nullptr;
};

// False only if the program cannot make a description.
bool may_describe(const compile::Program& program);

void add_description_natives(Natives& natives);

}  // namespace montmort::machine
