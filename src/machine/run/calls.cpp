#include <fmt/core.h>

#include <algorithm>

#include "compile/python_names.hpp"
#include "machine/library/container_natives.hpp"
#include "machine/run/abstract_calls.hpp"
#include "machine/run/bag_calls.hpp"
#include "machine/run/callback.hpp"
#include "machine/run/interpreter.hpp"
#include "machine/values/dict.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/forgotten.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/knowledge.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

// Everything that a receiver's methods depend on.
uint32_t method_key(Value receiver) {
    const Type type = type_of(receiver);
    const bool is_record = type == Type::tuple && !receiver.as<Compound>().extra.is_none();
    return static_cast<uint32_t>(type) | (type == Type::dict ? receiver.as().flavour : 0) << 8 |
           (is_record ? 1 << 16 : 0);
}

// `list.append(5, 1)` must not reach a native that trusts its receiver.
void check_receiver(Value native, std::span<const Value> arguments) {
    const Native& method = natives()[native.payload()];
    if (method.is_static || !method.signature.starts_with("self")) return;
    const std::string_view name = Executable::native_signature(native).name;
    if (!arguments.empty() && (find_method(arguments[0], name).same(native) ||
                               (method.name.starts_with("dict.") && type_of(arguments[0]) == Type::dict)))
        return;
    raise("TypeError", fmt::format("{}() does not apply to {}", method.name,
                                   arguments.empty() ? "nothing" : fmt::format("a '{}'", type_name(arguments[0]))));
}

// A record is a tuple to all but a few natives.
bool is_left_to_handler(const Runtime& runtime, const Native& native, Value argument) {
    if (Lumps::is_lump(argument) && !class_behind(runtime, argument).is_none())
        argument = runtime.lumps.values(argument)[0];
    return has_attributes(argument) ||
           (has_class(argument) &&
            compile::is_among(native.name, "builtins.abs builtins.float builtins.int builtins.round"));
}

}  // namespace

void Interpreter::collect(const compile::OperandList& list) {
    const size_t positional = list.operands.size() - list.keywords.size();
    for (size_t i = 0; i < positional; ++i) arguments_.push_back(read(list.operands[i]));
    keywords_.clear();
    for (size_t i = 0; i < list.keywords.size(); ++i)
        keywords_.push_back({program_.names[list.keywords[i]], read(list.operands[positional + i])});
}

Stop Interpreter::call(const compile::Instruction& instruction) {
    arguments_.clear();
    collect(program_.lists[instruction.c]);
    return invoke(read(instruction.b), instruction.flag);
}

Stop Interpreter::call_unpacked(const compile::Instruction& instruction) {
    const std::vector<compile::Operand>& operands = program_.lists[instruction.c].operands;
    const auto contents = [&](compile::Operand operand) {
        return type_of(read(operand)) == Type::none ? std::span<Value>() : items_of(read(operand));
    };
    const std::span<Value> positional = contents(operands[0]);
    const std::span<Value> named = contents(operands[1]);
    for (const Value argument : positional) revealed(runtime_, argument);
    arguments_.assign(positional.begin(), positional.end());
    keywords_.clear();
    for (size_t i = 0; i < named.size(); i += 2) {
        if (type_of(named[i]) != Type::string) raise("TypeError", "keywords must be strings");
        keywords_.push_back({text_of(named[i]), named[i + 1]});
    }
    return invoke(read(instruction.b), instruction.flag);
}

Interpreter::MethodCache Interpreter::look_up(Value receiver, std::string_view name, const compile::OperandList& list) {
    MethodCache method{method_key(receiver), find_method(receiver, name)};
    const Type type = type_of(receiver);
    if (method.native.is_unbound() || type == Type::dict || type == Type::tuple || !list.keywords.empty())
        return method;
    const Native& native = natives()[method.native.payload()];
    const Signature& signature = Executable::native_signature(method.native);
    if (!native.is_static && native.trait == Trait::none && signature.takes(1 + list.operands.size()) &&
        signature.parameters.size() <= most_fast_arguments)
        method.plain_receiver = type;
    return method;
}

Stop Interpreter::call_method(const compile::Instruction& instruction) {
    const compile::OperandList& list = program_.lists[instruction.c];
    const std::string& name = program_.names[list.method];
    const Value receiver = read(instruction.b);
    arguments_.clear();
    if (is_forgotten(receiver)) {
        collect(list);
        return deliver(forgotten_method(runtime_, receiver, name, arguments_));
    }
    if (receiver.is_bag()) return call_bag_method(instruction);
    MethodCache& method = methods_[instruction.c];
    if (method_key(receiver) != method.receiver) {
        method = look_up(receiver, name, list);
        if (objects_ && name == "sort") method.plain_receiver = Type::signal;  // the fast path takes no Interference
    }
    if (method.native.is_unbound()) {
        collect(list);
        return invoke(get_attribute(runtime_, receiver, name), instruction.flag);
    }
    if (!natives_[method.native.payload()].is_static) arguments_.push_back(receiver);
    collect(list);
    return invoke_native(method.native, instruction.flag);
}

Stop Interpreter::call_bag_method(const compile::Instruction& instruction) {
    const compile::OperandList& list = program_.lists[instruction.c];
    const Value bag = read(instruction.b);
    const Value native = method_of_bag(bag, program_.names[list.method]);
    arguments_.push_back(bag);
    collect(list);
    return invoke_native(native, instruction.flag);
}

Stop Interpreter::invoke(Value callee, bool tail) {
    switch (type_of(callee)) {
    case Type::function: return enter(callee.as<Compound>(), tail);
    case Type::native: check_receiver(callee, arguments_); return invoke_native(callee, tail);
    case Type::method: {
        const Value receiver = items_of(callee)[0];
        const Value native = items_of(callee)[1];
        if (native.raw_type() != Type::native) {
            arguments_.insert(arguments_.begin(), receiver);
            return invoke(native, tail);
        }
        if (receiver.is_abstract() && !receiver.is_bag()) need_concrete(receiver);
        require_own_type(receiver);
        if (!natives_[native.payload()].is_static) arguments_.insert(arguments_.begin(), receiver);
        return invoke_native(native, tail);
    }
    case Type::record_type: {
        const Value named = keywords_.empty() ? Value::unbound() : make_dict(runtime_);
        for (const Keyword& keyword : keywords_)
            dict_store(runtime_, named, runtime_.heap.string(keyword.name), keyword.value);
        return deliver(make_record(runtime_, callee, arguments_, named));
    }
    case Type::instance:
    case Type::class_: return call_object(callee, tail);
    case Type::tuple:
        if (has_class(callee)) return call_object(callee, tail);
        [[fallthrough]];
    default: raise("TypeError", fmt::format("'{}' object is not callable", type_name(callee)));
    }
}

Stop Interpreter::invoke_native(Value callee, bool tail) {
    const Native& native = natives_[callee.payload()];
    if (objects_ && !arguments_.empty()) {
        const Value handler = executable_.on_object(callee);
        if (!handler.is_unbound() && is_left_to_handler(runtime_, native, arguments_[0])) {
            // The prelude loops over an iterator again and again, which must not begin it anew.
            const bool is_loop = native.name == "builtins.iter" && play.top->site != Frame::no_site;
            return invoke(is_loop ? objects_->helper(Helper::iterate) : handler, tail);
        }
    }
    if (callback_ != nullptr) callback_->check(native, arguments_);
    const Signature& signature = Executable::native_signature(callee);
    if (named_.size() < signature.parameters.size()) named_.resize(signature.parameters.size());
    const Arguments bound = signature.bind(runtime_, arguments_, keywords_, named_.data());
    Value result = Value::unbound();
    if (!arguments_.empty() && (arguments_[0].is_bag() || arguments_.back().is_bag()))
        result = call_on_bag(runtime_, native, arguments_, bound, play.deferred);
    if (result.is_unbound() && native.trait != Trait::none && std::ranges::any_of(arguments_, &Value::is_abstract))
        result = call_on_abstract(runtime_, native, arguments_, keywords_);
    try {
        if (result.is_unbound()) result = native.function(runtime_, bound);
    } catch (const Interference&) {
        if (!has_stepwise_form(native)) throw;
        const bool sorts = native.name == "builtins._sorted_by";
        return invoke(sorts ? executable_.fallback("specials.sort_stepwise") : executable_.fallback(callee), tail);
    }
    if (!result.same(Value::fallback())) return deliver(result);
    if (arguments_.size() == 1)
        if (const std::optional<Detour> detour = detour_for(runtime_, native, arguments_[0], keywords_)) {
            arguments_ = {callee, arguments_[0], detour->argument};
            return invoke(executable_.fallback(detour->function), tail);
        }
    return invoke(executable_.fallback(callee), tail);
}

Stop Interpreter::enter(const Compound& function, bool tail) {
    const auto index = static_cast<uint32_t>(function.extra.as_small());
    const compile::Code& code = program_.codes[index];
    Frame& frame = new_frame(code.registers.size());
    frame.code = index;
    frame.pc = code.begin;
    frame.site = code.in_prelude ? play.top->model_pc() : Frame::no_site;

    Value* next = frame.registers();
    const Arguments bound = executable_.signature(index).bind(runtime_, arguments_, keywords_, next);
    const Value* kept = function.items;
    for (const compile::Parameter& parameter : code.parameters) {
        if (parameter.has_default && next->is_unbound()) *next = *kept;
        if (parameter.has_default) ++kept;
        ++next;
    }
    if (code.star_args) *next++ = runtime_.heap.compound_of(Type::tuple, bound.rest);
    if (code.star_kwargs) *next++ = bound.keywords.is_unbound() ? make_dict(runtime_) : bound.keywords;
    std::copy_n(kept, code.captures, next);

    if (code.is_generator) {
        frame.set_state(FrameState::paused);
        return deliver(Value::of(&frame));
    }
    // Without the caller's frame, a game that starts again by calling itself is a cycle, not an infinite graph.
    if (tail) {
        // The callee goes on where the caller left off, so this is no return.
        const uint32_t lowest = lowest_depth;
        pop();
        lowest_depth = lowest;
    }
    push(frame);
    return --fuel_ > 0 ? Stop::none : Stop::tired;
}

Stop Interpreter::leave(Value result) {
    // The call was cut out, to be summarised.
    if (play.top->parent->state() == FrameState::finished) {
        ending.whole = result;
        return Stop::finished;
    }
    Frame& frame = pop();
    if (frame.state() == FrameState::call) return conclude(result);
    frame.set_state(FrameState::finished);
    frame.registers()[0] = result;
    return jump_unless(false, program_.instructions[play.top->pc].c);
}

}  // namespace montmort::machine
