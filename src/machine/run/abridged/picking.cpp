// Tests of one draw that only pick the next item of a list, as in `"H" if random() < p else "T"`, are one die.
#include <algorithm>

#include "exact/scaled.hpp"
#include "machine/run/abridged/running.hpp"
#include "machine/run/interpreter.hpp"
#include "machine/values/deferred.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/pools/stand_ins.hpp"

namespace montmort::machine {
namespace {

using compile::Instruction;
using compile::Op;
using compile::Operand;
using exact::Rational;

// The way from a test to the instruction that collects an item, for one value of the draw.
struct Arm {
    uint32_t end = 0;
    std::map<Operand, Value> written;
    Operand item = 0;
    Value picked = Value::none();
    Value list = Value::none();
    std::vector<Rational> thresholds;  // with which the draw was compared
};

class Picker {
public:
    Picker(const Running& running, const Play& play, Value draw)
        : running_(running),
          runtime_(running.runtime),
          program_(running.executable.program()),
          play_(play),
          draw_(draw) {}

    // Value::unbound() if the tests do more than pick. It may give Value::suspend().
    Value die() { return is_pooled(draw_) ? die_for_faces() : die_for_intervals(); }
    // Any arm stands for all, but for its item.
    const Arm& arm() const { return arms_[0]; }
    bool have_one_end() const {
        return std::ranges::all_of(arms_, [&](const Arm& other) { return other.end == arm().end; }) && arm().item >= 0;
    }

private:
    bool collects(const Instruction& in, Arm& arm) const {
        if (in.op == Op::append || in.op == Op::yield) {
            arm.item = in.b;
            return true;
        }
        if (in.op != Op::call_method || in.flag) return false;
        const compile::OperandList& list = program_.lists[in.c];
        if (program_.names[list.method] != "append" || list.operands.size() != 1 || !list.keywords.empty())
            return false;
        arm.item = list.operands[0];
        return true;
    }

    std::optional<Arm> follow(Value face) const {
        Arm arm{running_.pc};
        const auto is_draw = [&](Operand operand) {
            return !arm.written.contains(operand) && running_.read(operand).same(draw_);
        };
        const auto read = [&](Operand operand) {
            return is_draw(operand)                ? face
                   : arm.written.contains(operand) ? arm.written[operand]
                                                   : running_.read(operand);
        };
        // Only `loop` jumps backwards, so this ends.
        for (;;) {
            const Instruction& in = program_.instructions[arm.end];
            if (collects(in, arm)) {
                arm.picked = read(arm.item);
                if (in.op == Op::call_method) arm.list = read(in.b);
                const bool is_fit = arm.picked.raw_type() <= Type::string && (is_pooled(draw_) || !is_draw(arm.item));
                return is_fit ? std::optional(arm) : std::nullopt;
            }
            bool jumps = in.op == Op::jump;
            if (in.op == Op::compare || in.op == Op::jump_compare) {
                const Value a = read(in.b), b = read(in.c);
                const bool are_numbers = a.raw_type() <= Type::fraction && b.raw_type() <= Type::fraction;
                const bool are_words = a.raw_type() == Type::string && b.raw_type() == Type::string;
                const auto op = static_cast<CompareOp>(in.sub);
                if ((!are_numbers && !are_words) || (!is_pooled(draw_) && op >= CompareOp::equal)) return std::nullopt;
                if (are_numbers && is_draw(in.b) != is_draw(in.c))
                    arm.thresholds.push_back(to_rational(is_draw(in.b) ? b : a));
                const bool holds = compare(runtime_, op, a, b);
                if (in.op == Op::compare) arm.written[in.a] = Value::boolean(holds);
                jumps = in.op == Op::jump_compare && holds == in.flag;
            } else if (in.op == Op::jump_if && read(in.b).raw_type() <= Type::string) {
                jumps = truth(runtime_, read(in.b)) == in.flag;
            } else if (in.op == Op::move && in.b < 0) {
                arm.written[in.a] = read(in.b);
            } else if (in.op == Op::load_global && !play_.globals[in.b].is_unbound()) {
                arm.written[in.a] = play_.globals[in.b];
            } else if (!jumps) {
                return std::nullopt;
            }
            arm.end = jumps ? in.a : arm.end + 1;
        }
    }

    uint32_t sequel_of(const Arm& arm) const {
        uint32_t pc = arm.end + 1;
        while (program_.instructions[pc].op == Op::jump) pc = program_.instructions[pc].a;
        return pc;
    }

    // Whether the arms differ in nothing but the item.
    bool are_alike() const {
        const bool meet = have_one_end();
        return std::ranges::all_of(arms_, [&](const Arm& other) {
            const Instruction& end = program_.instructions[other.end];
            const auto lasts = [&](const auto& write) {
                return !(meet && write.first == other.item) && running_.lookahead.is_live_after(other.end, write.first);
            };
            if (!other.list.same(arm().list) || std::ranges::any_of(other.written, lasts)) return false;
            if (meet) return other.written.contains(other.item);
            return end.op == Op::call_method && sequel_of(other) == sequel_of(arm()) &&
                   !running_.lookahead.is_live_before(other.end + 1, end.a);
        });
    }

    std::vector<Value> picks() const {
        std::vector<Value> picked;
        picked.reserve(arms_.size());
        for (const Arm& one : arms_) picked.push_back(one.picked);
        return picked;
    }

    Value die_for_faces() {
        for (const Value face : faces_of(runtime_, draw_)) {
            const std::optional<Arm> one = follow(face);
            if (!one) return Value::unbound();
            arms_.push_back(*one);
        }
        return are_alike() ? stand_in_for(runtime_, draw_, picks()) : Value::unbound();
    }

    // Whether the draw is a random() that the last instruction made, so that one register alone holds it.
    bool is_fresh() const {
        if (running_.pc == 0 || running_.lookahead.is_target(running_.pc)) return false;
        const Instruction& last = program_.instructions[running_.pc - 1];
        const Value callee = last.op == Op::call && last.b < 0 ? running_.read(last.b) : Value::none();
        return callee.raw_type() == Type::native && natives()[callee.payload()].name == "random.random" &&
               running_.read(last.a).same(draw_) && Deferred(draw_).low().same(Value::small(0)) &&
               Deferred(draw_).high().same(Value::small(1));
    }

    Value die_for_intervals() {
        if (!is_fresh()) return Value::unbound();
        const Operand holder = program_.instructions[running_.pc - 1].a;
        std::vector<Rational> widths;
        for (std::vector<std::pair<Rational, Rational>> open{{0, 1}}; !open.empty();) {
            const Rational low = open.back().first, high = open.back().second;
            open.pop_back();
            const std::optional<Arm> one = follow(runtime_.heap.number((low + high) / 2));
            if (!one || (!one->written.contains(holder) && running_.lookahead.is_live_after(one->end, holder)))
                return Value::unbound();
            const auto cut =
                std::ranges::find_if(one->thresholds, [&](const Rational& t) { return low < t && t < high; });
            if (cut != one->thresholds.end()) {
                open.insert(open.end(), {{*cut, high}, {low, *cut}});
                continue;
            }
            arms_.push_back(*one);
            widths.push_back(high - low);
        }
        // Each side of a comparison is one play.
        if (runtime_.chance.counting) std::ranges::fill(widths, 1);
        const std::vector<exact::Integer> weights = exact::over_one_denominator(widths).numerators;
        if (!are_alike()) return Value::unbound();
        return defer_draw(runtime_, deferring_site(runtime_).value_or(0), runtime_.pools->laws.of(picks(), weights));
    }

    const Running& running_;
    Runtime& runtime_;
    const compile::Program& program_;
    const Play& play_;
    Value draw_;
    std::vector<Arm> arms_;
};

}  // namespace

std::optional<Stop> Interpreter::pick_by_die(const Running& running, Value draw) {
    const Op op = running.instruction().op;
    std::set<uint32_t>& plain = running.lookahead.plain_branches;
    if ((op != Op::jump_compare && op != Op::jump_if && op != Op::compare) || plain.contains(running.pc))
        return std::nullopt;
    if (is_pooled(draw) ? !is_spendable(runtime_, draw)
                        : draw.raw_type() != Type::deferred || !deferring_site(runtime_))
        return std::nullopt;
    Picker picker(running, play, draw);
    const Value die = picker.die();
    if (die.is_unbound()) {
        plain.insert(running.pc);
        return std::nullopt;
    }
    runtime_.chance.split.deferred = Value::unbound();
    if (die.is_signal()) return Stop::draw;
    const Arm& arm = picker.arm();
    Value* const registers = play.top->registers();
    for (const auto& [place, value] : arm.written) registers[place] = value;
    play.top->pc = arm.end;
    if (picker.have_one_end()) {
        registers[arm.item] = die;
        return Stop::none;
    }
    arguments_ = {arm.list, runtime_.heap.compound_of(Type::tuple, std::array{die})};
    keywords_.clear();
    return invoke(executable_.fallback("operators.extend"), false);
}

}  // namespace montmort::machine
