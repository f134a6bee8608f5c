#include "machine/run/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "machine/run/bag_calls.hpp"
#include "machine/run/on_dice.hpp"
#include "machine/run/on_output.hpp"
#include "machine/values/abstract.hpp"
#include "machine/values/bag.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/forgotten.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/knowledge.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/output.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/pools/ranking.hpp"
#include "machine/values/range.hpp"
#include "machine/values/search.hpp"
#include "machine/values/shuffling.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/totals.hpp"

namespace montmort::machine {

using compile::Instruction;
using compile::Op;

namespace {

Value is_same_object(Runtime& runtime, Value a, Value b) {
    for (const Value operand : {a, b})
        if (is_total(operand) && (*runtime.totals)[operand].kind < Total::Kind::unmeasured) need_concrete(operand);
    if (a.raw_type() == Type::erased) return erased(origin_of(runtime, a));
    if (b.raw_type() == Type::erased) return erased(origin_of(runtime, b));
    if (a.is_unread() || b.is_unread()) return make_concrete(runtime, a.is_unread() ? a : b);
    // Any other abstract value is a number or a container.
    if (a.is_none() || b.is_none() || has_attributes(a) || has_attributes(b) || is_forgotten(a) || is_forgotten(b) ||
        a.is_bag() || b.is_bag())
        return Value::boolean(a.same(b));
    return Value::boolean(identical(runtime, a, b));
}

Value is_member(Runtime& runtime, Value item, Value container) {
    if (is_forgotten(container)) {
        check_passed_over(runtime, container, item);
        return erased(origin_of(runtime, container));
    }
    if (container.is_bag()) return bag_contains(runtime, container, item);
    if (holds_pooled(runtime, container)) {
        const Value count = count_among_dice(runtime, items_of(container), item);
        return count.is_signal() ? count : Value::boolean(count.as_small() > 0);
    }
    const Value searched = to_search(runtime, container, item);
    return searched.is_signal() ? searched : contains(runtime, item, searched);
}

}  // namespace

Interpreter::Interpreter(const Executable& executable, Runtime& runtime, Reading reading)
    : executable_(executable),
      program_(executable.program()),
      runtime_(runtime),
      reading_(reading),
      methods_(program_.lists.size()) {
    play.globals.assign(program_.globals.size(), Value::unbound());
    play.varies.assign(program_.globals.size(), 1);
    for (uint32_t i = 0; i < play.globals.size(); ++i) play.varying.push_back(i);
    Frame& main = make_frame(runtime.heap, program_.codes[0].registers.size());
    main.code = 0;
    main.pc = program_.codes[0].begin;
    main.site = Frame::no_site;
    push(main);
    runtime.reductions.switches = program_.reductions;
    runtime.reductions.running_site = [this] { return site(); };
    runtime.chance.is_just_resumed = [this] { return is_just_resumed(); };
    if (program_.has_classes) begin_objects();
}

Stop Interpreter::run(int64_t fuel) {
    struct Running {
        Objects* objects;
        ~Running() {
            if (objects != nullptr) objects->can_run = false;
        }
    } const running{objects_.get()};
    if (objects_) objects_->can_run = true;
    first_fuel_ = fuel_ = fuel;
    first_frame_ = play.top;
    first_pc_ = play.top->pc;
    runtime_.chance.split.deferred = Value::unbound();
    try {
        if (!last_split_.deferred.is_unbound() && runtime_.chance.branch != Chance::no_branch) {
            runtime_.chance.split = last_split_;
            narrower_.narrow(runtime_, play.top->model_pc(), play.deferred);
        }
        if (runtime_.pools != nullptr && runtime_.pools->revealer.has_dice() &&
            runtime_.chance.branch != Chance::no_branch) {
            const Instruction& next = program_.instructions[play.top->pc];
            const bool compares = next.op == Op::compare || next.op == Op::jump_compare;
            const Revealer::Rivals rivals{compares ? read(next.b) : Value::none(),
                                          compares ? read(next.c) : Value::none()};
            if (runtime_.pools->revealer.resume(runtime_, rivals)) return Stop::draw;
        }
        for (;;) {
            try {
                return dispatch();
            } catch (const Wanted& wanted) {
                if (execute_on_output(executable_, *play.top, wanted.value)) continue;
                make_concrete(runtime_, wanted.value);
            } catch (const Error& error) {
                if (catches(error, 0)) continue;
                throw;
            } catch (const Undecided&) {
            }
            if (const Stop stop = wait_for_draw(); stop != Stop::none) return stop;
        }
    } catch (const Demand& demand) {
        if (!is_output_origin(demand.variable)) throw;
        throw output_is_needed(program_, demand.variable, runtime_.in_question ? Span{} : program_.spans[site()]);
    } catch (Error& error) {
        // The limits on time and memory come with their own advice, and are no line's fault.
        if (error.fault == Fault::model || (error.fault == Fault::limit && error.advice.empty())) locate(error);
        throw;
    }
}

void Interpreter::locate(Error& error) const {
    constexpr size_t most_callers = 6;
    const Span span = program_.spans[play.top->model_pc()];
    if (error.where || span.file == nullptr) return;
    error.where = montmort::locate(span);
    if (error.fault == Fault::model && error.is_in_question()) error.fault = Fault::usage;
    Detail callers{"called from", {}};
    for (const Frame* frame = play.top->parent; frame != nullptr && frame->parent != nullptr; frame = frame->parent) {
        if (frame->site != Frame::no_site || frame->pc == play.top->site) continue;
        if (callers.lines.size() == most_callers) {
            callers.lines.emplace_back("...");
            break;
        }
        const Location caller = montmort::locate(program_.spans[frame->pc]);
        callers.lines.push_back(
            fmt::format("{}:{}, in {}", caller.file, caller.line, program_.codes[frame->code].name));
    }
    if (!callers.lines.empty()) error.details.push_back(std::move(callers));
}

bool Interpreter::is_just_resumed() const {
    return runtime_.chance.branch != Chance::no_branch && play.top == first_frame_ && play.top->pc == first_pc_ &&
           fuel_ == first_fuel_;
}

Stop Interpreter::wait_for_draw() {
    Chance& chance = runtime_.chance;
    // What is wanted is then no value, but how many of a pool show one face.
    const bool wants_a_count = is_pooled(chance.split.deferred) && !chance.split.cuts.empty();
    if (is_pooled(chance.split.deferred) && !wants_a_count) {
        const Instruction& instruction = program_.instructions[play.top->pc];
        Value* const registers = play.top->registers();
        if (const Value die = execute_on_die(runtime_, executable_, instruction, registers, chance.split.deferred);
            !die.is_unbound()) {
            chance.split.deferred = Value::unbound();
            registers[instruction.a] = die;
            return next_instruction();
        }
    }
    if (runtime_.pools != nullptr && !chance.watched && !chance.split.deferred.is_unbound() && !wants_a_count)
        if (const std::optional<Stop> stop = put_off_further(chance.split.deferred)) return *stop;
    if (!is_just_resumed()) return Stop::draw;
    if (is_pooled(chance.split.deferred)) {
        runtime_.pools->revealer.reveal(runtime_, {play.top->registers(), play.top->capacity});
        return Stop::none;
    }
    // A value that the instruction made would not outlast this branch.
    const auto is_split = [&](const Value* held) { return held->same(chance.split.deferred); };
    if (std::ranges::any_of(play.deferred, is_split) || std::ranges::any_of(chance.holders, is_split))
        last_split_ = chance.split;
    narrower_.narrow(runtime_, play.top->model_pc(), play.deferred);
    return Stop::none;
}

Stop Interpreter::next_instruction() {
    ++play.top->pc;
    return Stop::none;
}

Stop Interpreter::jump_unless(bool stay, int32_t target) {
    play.top->pc = stay ? play.top->pc + 1 : target;
    return Stop::none;
}

Stop Interpreter::deliver(Value result) {
    if (result.is_signal()) return result.same(Value::reject()) ? Stop::rejected : wait_for_draw();
    play.top->registers()[program_.instructions[play.top->pc].a] = result;
    return next_instruction();
}

Stop Interpreter::deliver_or_call(Value result, std::string_view helper, Value a, Value b) {
    if (!result.same(Value::fallback())) return deliver(result);
    arguments_ = {a, b};
    keywords_.clear();
    return invoke(executable_.fallback(helper), false);
}

Value Interpreter::bound(Value value, std::string_view error, std::string_view message) const {
    if (value.is_unbound()) raise(error, fmt::format("`{}` {}", program_.spans[play.top->pc].text(), message));
    return value;
}

Value Interpreter::gather(Type type, int32_t list) {
    const std::vector<compile::Operand>& operands = program_.lists[list].operands;
    Compound& made = runtime_.heap.compound(type, operands.size());
    for (size_t i = 0; i < operands.size(); ++i) made.items[i] = read(operands[i]);
    return Value::of(&made);
}

Stop Interpreter::arithmetic(const Instruction& instruction, BinaryOp op) {
    const Value a = read(instruction.b);
    const Value b = read(instruction.c);
    if (a.is_abstract() || b.is_abstract()) return deliver(try_binary(runtime_, op, a, b, instruction.flag));
    return deliver_or_call(binary(runtime_, op, a, b, instruction.flag), "operators.extend", a, b);
}

Stop Interpreter::compare_operands(const Instruction& instruction) {
    const auto op = static_cast<CompareOp>(instruction.sub);
    const Value a = read(instruction.b);
    const Value b = read(instruction.c);
    const Value answer = a.is_abstract() || b.is_abstract() ? try_compare(runtime_, op, a, b)
                                                            : Value::boolean(compare(runtime_, op, a, b));
    if (instruction.op == Op::compare || answer.is_signal()) return deliver(answer);
    if (answer.is_abstract()) need_concrete(answer);
    return jump_unless(!answer.same(Value::boolean(instruction.flag)), instruction.a);
}

Stop Interpreter::test(const Instruction& instruction) {
    Value value = read(instruction.b);
    if (value.raw_type() == Type::deferred && !Deferred(value).offset.is_abstract())
        value = try_compare(runtime_, CompareOp::not_equal, value, Value::small(0));
    if (value.is_signal()) return deliver(value);
    return jump_unless(truth(runtime_, value) != instruction.flag, instruction.a);
}

Stop Interpreter::subscript(const Instruction& instruction) {
    const Value container = read(instruction.b);
    const Value key = read(instruction.c);
    const bool makes_keys = container.raw_type() == Type::dict && !container.as<Compound>().extra.is_none();
    if (instruction.flag && !makes_keys) return deliver(Value::none());
    if (is_forgotten(container)) {
        check_passed_over(runtime_, container, key);
        return deliver(forgotten_get(container));
    }
    if (container.is_bag()) return deliver(bag_item(runtime_, container, key, play.deferred));
    const Value item = get_item(runtime_, container, key);
    if (must_reveal(runtime_, item)) return deliver(make_concrete(runtime_, item));
    return deliver_or_call(item, "operators.missing", container, key);
}

Stop Interpreter::unpack(const Instruction& instruction) {
    const std::vector<compile::Operand>& targets = program_.lists[instruction.c].operands;
    const std::span<const Value> items = elements(runtime_, read(instruction.b));
    const bool starred = instruction.a >= 0;
    const size_t needed = targets.size() - (starred ? 1 : 0);
    if (items.size() < needed)
        raise("ValueError", fmt::format("not enough values to unpack (expected {}{}, got {})",
                                        starred ? "at least " : "", needed, items.size()));
    if (items.size() > needed && !starred)
        raise("ValueError", fmt::format("too many values to unpack (expected {})", needed));
    const size_t before_star = starred ? instruction.a : needed;
    for (const std::span<const Value> named : {items.first(before_star), items.last(needed - before_star)})
        for (const Value item : named)
            if (must_reveal(runtime_, item)) return deliver(make_concrete(runtime_, item));
    for (size_t i = 0, from = 0; i < targets.size(); ++i) {
        Value& target = play.top->registers()[targets[i]];
        if (starred && i == static_cast<size_t>(instruction.a)) {
            target = runtime_.heap.compound_of(Type::list, items.subspan(from, items.size() - needed));
            from += items.size() - needed;
        } else {
            target = items[from++];
        }
    }
    return next_instruction();
}

Stop Interpreter::next_item(const Instruction& instruction) {
    const Value iterator = read(instruction.b);
    if (is_bag_loop(iterator)) {
        const Value item = advance_in_bag(runtime_, iterator);
        if (item.is_signal()) return Stop::fork;
        return item.is_unbound() ? jump_unless(false, instruction.c) : deliver(item);
    }
    if (type_of(iterator) == Type::iterator) {
        const Value item = (instruction.flag ? advance : advance_openly)(runtime_, iterator);
        return item.is_unbound() ? jump_unless(false, instruction.c) : deliver(item);
    }
    auto& generator = iterator.as<Frame>();
    if (generator.state() == FrameState::finished) return jump_unless(false, instruction.c);
    if (generator.state() == FrameState::running) raise("ValueError", "generator already executing");
    generator.set_state(FrameState::running);
    push(generator);
    return Stop::none;
}

Stop Interpreter::execute(const Instruction& instruction) {
    const auto [op, sub, flag, a, b, c] = instruction;
    Heap& heap = runtime_.heap;
    if (objects_)
        if (const std::optional<Stop> stop = execute_on_object(instruction)) return *stop;
    if (runtime_.lumps.are_in_use())
        if (const std::optional<Stop> stop = execute_on_lump(instruction)) return *stop;
    if (runtime_.pools != nullptr && !runtime_.chance.watched)
        if (const std::optional<Stop> stop = execute_abridged(instruction)) return *stop;
    switch (op) {
    case Op::move: return deliver(read(b));
    case Op::check_bound: return deliver(bound(read(a), "UnboundLocalError", "is read before it has a value"));
    case Op::load_global:
        runtime_.chance.effects += play.varies[b];
        return deliver(flag ? play.globals[b] : bound(play.globals[b], "NameError", "is not defined at this point"));
    case Op::store_global:
        if (play.varies[a] == 0) throw Thaw{.global = static_cast<uint32_t>(a)};
        ++runtime_.chance.effects;
        play.globals[a] = read(b);
        return next_instruction();
    case Op::make_cell: return deliver(heap.compound_of(Type::cell, std::array{read(b)}));
    case Op::load_cell:
        return deliver(flag ? items_of(read(b))[0]
                            : bound(items_of(read(b))[0], "NameError", "is read before it has a value"));
    case Op::store_cell: to_change(read(a)).items[0] = read(b); return next_instruction();

    case Op::unary: {
        const Value operand = read(b);
        return deliver((operand.is_abstract() ? abstract_unary : unary)(runtime_, static_cast<UnaryOp>(sub), operand));
    }
    case Op::add: return arithmetic(instruction, BinaryOp::add);
    case Op::subtract: return arithmetic(instruction, BinaryOp::subtract);
    case Op::binary: return arithmetic(instruction, static_cast<BinaryOp>(sub));
    case Op::compare:
    case Op::jump_compare: return compare_operands(instruction);
    case Op::is: return deliver(is_same_object(runtime_, read(b), read(c)));
    case Op::contains:
        return deliver_or_call(is_member(runtime_, read(b), read(c)), "operators.contains", read(b), read(c));

    case Op::jump: return jump_unless(false, a);
    case Op::loop: play.top->pc = a; return --fuel_ > 0 ? Stop::none : Stop::tired;
    case Op::jump_if: return test(instruction);

    case Op::make_tuple: return deliver(gather(Type::tuple, c));
    case Op::make_list: return deliver(gather(Type::list, c));
    case Op::make_function: {
        const Value function = gather(Type::function, c);
        function.as<Compound>().extra = Value::small(b);
        return deliver(function);
    }
    case Op::append:
        if (is_forgotten(read(a))) {
            forgotten_method(runtime_, read(a), "append", std::array{read(b)});
        } else if (read(a).is_bag()) {
            bag_extend(runtime_, read(a), std::array{read(b)});
        } else {
            heap.push(to_change(read(a)), read(b));
        }
        return next_instruction();
    case Op::get_item: return subscript(instruction);
    case Op::set_item:
        if (is_forgotten(read(a))) {
            for (const compile::Operand stored : {b, c}) check_passed_over(runtime_, read(a), read(stored));
            forgotten_set(read(a), read(c));
        } else if (read(a).is_bag()) {
            if (const Value done = bag_replace(runtime_, read(a), read(b), read(c), play.deferred); done.is_signal())
                return deliver(done);
        } else {
            set_item(runtime_, read(a), read(b), read(c));
        }
        return next_instruction();
    case Op::get_attribute:
        if (read(b).is_bag())
            return deliver(
                heap.compound_of(Type::method, std::array{read(b), method_of_bag(read(b), program_.names[c])}));
        return deliver(get_attribute(runtime_, read(b), program_.names[c]));
    case Op::set_attribute: {
        const Value call = store_attribute(runtime_, read(a), executable_.name(c), read(b));
        if (call.is_unbound()) return next_instruction();
        return deliver_or_call(Value::fallback(), "specials.perform", call, Value::none());
    }
    case Op::drain: {
        const Value source = read(b);
        const bool consumable = !source.is_abstract() && is_consumable(source);
        return deliver_or_call(consumable ? Value::fallback() : source, "operators.drain", source, Value::small(c));
    }
    case Op::unpack: return unpack(instruction);

    case Op::iterate:
        if (read(b).is_bag()) return deliver(loop_over(runtime_, read(b)));
        return deliver_or_call(has_uneven_length(read(b)) ? Value::fallback() : iterate(runtime_, read(b)),
                               "operators.stride", read(b), Value::none());
    case Op::next: return next_item(instruction);
    case Op::yield: {
        const Value item = read(b);
        ++play.top->pc;
        pop().set_state(FrameState::paused);
        return deliver(item);
    }
    case Op::return_from:
        return deliver(type_of(read(b)) == Type::generator ? read(b).as<Frame>().registers()[0] : Value::none());

    case Op::call: return call(instruction);
    case Op::call_method: return call_method(instruction);
    case Op::call_unpacked: return call_unpacked(instruction);
    case Op::return_value: return leave(read(b));

    case Op::ask: runtime_.in_question = true; return next_instruction();
    case Op::exclude:
    case Op::finish: break;
    }
    for (const Frame* frame = play.top->parent; frame != nullptr; frame = frame->parent)
        if (frame->state() == FrameState::finished) refuse("a call that is summarised cannot end the play", "");
    if (op == Op::exclude) return Stop::excluded;
    read_ending(runtime_, reading_, read(b), ending);
    return Stop::finished;
}

}  // namespace montmort::machine
