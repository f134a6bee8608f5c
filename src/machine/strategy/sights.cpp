#include "machine/strategy/sights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/cells.hpp"
#include "base/wording.hpp"
#include "machine/values/deferred.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/residue.hpp"

namespace montmort::machine {
namespace {

// A list may hold itself, and a function its own variable.
constexpr int deepest_sight = 8;
constexpr int most_steps = 4096;

// The chooser and the options need no telling.
bool is_operand_of_choice(const compile::Program& program, const Frame& frame, uint32_t index) {
    const compile::Instruction& call = program.instructions[frame.pc];
    const auto operand = static_cast<compile::Operand>(index);
    return call.b == operand || std::ranges::count(program.lists[call.c].operands, operand) > 0;
}

bool is_a_count(Value value) {
    return value.raw_type() == Type::iterator && static_cast<Walk>(value.as().flavour) == Walk::range;
}

// Of the value without its items. What is frozen has the same address in every play.
uint64_t hash_of(Value value) {
    if (!value.is_object() || value.as().frozen) return value.bits();
    const Type type = value.raw_type();
    if (type == Type::string) return std::hash<std::string_view>()(text_of(value));
    if (type == Type::integer || type == Type::fraction)
        return std::hash<std::string>()(value.as<Number>().value.str());
    return static_cast<uint64_t>(type);
}

// The source of what a temporary holds at an instruction, if that is one short expression. Else empty.
std::string_view source_of(const compile::Program& program, const compile::Code& code, uint32_t pc, uint32_t index) {
    using compile::Op;
    constexpr size_t longest = 30;
    constexpr std::array fetches{Op::load_global, Op::load_cell, Op::get_item,   Op::get_attribute,
                                 Op::iterate,     Op::call,      Op::call_method};
    const auto instructions = std::span(program.instructions).subspan(code.begin, pc - code.begin);
    for (uint32_t after = pc; after > code.begin; --after) {
        const compile::Instruction& last = program.instructions[after - 1];
        if (last.target() == &compile::Instruction::a || std::cmp_not_equal(last.a, index)) continue;
        const auto joins = [&](const compile::Instruction& other) {
            return other.op != Op::next && other.op != Op::loop && other.jumps_to(after);
        };
        if (std::ranges::count(fetches, last.op) == 0 || std::ranges::any_of(instructions, joins)) break;
        const std::string_view text = program.spans[after - 1].text();
        return text.size() <= longest && text.find('\n') == std::string_view::npos ? text : "";
    }
    return {};
}

}  // namespace

void Sights::Parts::add(const Parts& other) {
    has_data |= other.has_data;
    has_unread |= other.has_unread;
    has_random |= other.has_random;
    hash = Random(hash).word() + other.hash;
}

bool Sights::wants(std::string_view state) {
    constexpr uint64_t first_states = 10'000, stride = 61;
    const uint64_t met = states_met_[hash_of_calls(state)]++;
    return met < first_states || met % stride == 0;
}

void Sights::add() {
    const Play& play = machine_.interpreter.play;
    const compile::Program& program = machine_.program();
    const auto [site, is_new] = sites_.try_emplace(play.top->model_pc());
    if (is_new) {
        const Location place = locate(program.spans[site->first]);
        site->second = &lines_[{place.file, place.line}];
    }
    line_ = site->second;
    steps_ = most_steps;
    for (const uint32_t global : play.varying)
        if (!program.globals[global].starts_with('<'))
            add_value({.name = program.globals[global]}, play.globals[global], 0);
    frames_.clear();
    for (Frame* frame = play.top; frame != nullptr; frame = frame->parent) frames_.push_back(frame);
    std::for_each(frames_.rbegin(), frames_.rend(), [&](Frame* frame) { add_frame(*frame, 0); });
}

void Sights::add_frame(Frame& frame, int depth) {
    const compile::Program& program = machine_.program();
    for (const Layout::Slot& slot : machine_.layout_of(frame).live) {
        const std::string& name = program.codes[frame.code].registers[slot.index];
        const Value value = frame.registers()[slot.index];
        if (frame.site == Frame::no_site && !name.empty())
            add_value({.name = name}, value, depth);
        else if (!is_a_count(value) &&
                 (&frame != machine_.interpreter.play.top || !is_operand_of_choice(program, frame, slot.index)))
            add_value({.instruction = frame.model_pc(), .index = slot.index, .code = frame.code}, value, depth);
    }
}

void Sights::add_value(const Sight& place, Value value, int depth) {
    if (value.raw_type() == Type::cell) value = items_of(value)[0];
    const Parts parts = look_into(value, depth);
    if (!parts.has_data) return;
    auto sight = std::ranges::find_if(*line_, [&](const Sight& other) {
        return other.name == place.name && other.instruction == place.instruction && other.index == place.index;
    });
    if (sight == line_->end()) {
        sight = line_->insert(sight, place);
        sight->first_hash = parts.hash;
        sight->is_loop = value.raw_type() == Type::iterator;
    }
    sight->varies |= parts.hash != sight->first_hash || parts.has_unread || value.raw_type() == Type::deferred;
    sight->parts.add(parts);
}

// The variables of the functions and generators in it are sights of their own.
Sights::Parts Sights::look_into(Value value, int depth) {
    const Type type = value.raw_type();
    switch (type) {
    case Type::unread: return {.has_data = true, .has_unread = true};
    case Type::deferred: return {.has_data = true, .has_random = !Deferred(value).is_discrete()};
    case Type::tally: {
        const uint32_t modulus = modulus_kept(machine_.runtime, value);
        if (modulus == 0) return {};
        return {.has_data = true, .hash = residue_of(machine_.runtime, value, modulus).value_or(0)};
    }
    case Type::native:
    case Type::record_type:
    case Type::descriptor:
    case Type::erased:
    case Type::forgotten:
    case Type::unbound:
    case Type::mark: return {};
    default: break;
    }
    Parts parts{.has_data = type != Type::function && type != Type::generator && type != Type::method,
                .hash = hash_of(value)};
    if (type < Type::tuple || (type > Type::generator && type != Type::bag) || value.as().frozen ||
        depth == deepest_sight || steps_ <= 0)
        return parts;
    --steps_;
    if (type == Type::generator) {
        if (value.as<Frame>().state() == FrameState::paused) add_frame(value.as<Frame>(), depth + 1);
    } else if (type == Type::function) {
        const compile::Code& code = machine_.program().codes[value.as<Compound>().extra.as_small()];
        const size_t first = code.parameters.size() + (code.star_args ? 1 : 0) + (code.star_kwargs ? 1 : 0);
        const std::span<const Value> items = items_of(value);
        for (size_t i = 0; i < items.size(); ++i) {
            const size_t defaults = items.size() - code.captures;
            if (i < defaults || code.in_prelude)
                parts.add(look_into(items[i], depth + 1));
            else
                add_value({.name = code.registers[first + i - defaults]}, items[i], depth + 1);
        }
    } else if (has_attributes(value)) {
        parts.has_data = is_enum_member(value);
        for (size_t i = is_class(value) ? first_class_item + 1 : 1; i < items_of(value).size(); i += 2)
            if (!attribute_name(value, i).starts_with("__")) parts.add(look_into(items_of(value)[i], depth + 1));
    } else if (type == Type::iterator) {
        parts.add(look_into(items_of(value)[0], depth + 1));  // how far it has got is no secret
    } else {
        for (const Value item : items_of(value)) parts.add(look_into(item, depth + 1));
    }
    return parts;
}

std::string Sights::describe(const Sight& sight) const {
    std::string text(sight.name);
    if (text.empty()) {
        const Span span = machine_.program().spans[sight.instruction];
        if (!sight.varies || span.file == nullptr) return {};
        const compile::Code& code = machine_.program().codes[sight.code];
        if (!code.in_prelude) text = source_of(machine_.program(), code, sight.instruction, sight.index);
        if (sight.is_loop) text = fmt::format("the rest of {}", text.empty() ? "a loop" : text);
        if (text.empty()) text = fmt::format("an unnamed value at {}", line_name(locate(span)));
    }
    if (sight.parts.has_unread) text += " (not its unread elements)";
    if (sight.parts.has_random) text += " (as far as it has been compared)";
    return text;
}

std::vector<std::string> Sights::notes() const {
    std::vector<std::string> notes;
    for (const auto& [place, sights] : lines_) {
        std::vector<std::string> texts;
        for (const bool is_named : {true, false})
            for (const Sight& sight : sights)
                if (std::string text = describe(sight);
                    sight.name.empty() != is_named && !text.empty() && std::ranges::count(texts, text) == 0)
                    texts.push_back(std::move(text));
        notes.push_back(fmt::format("the choice at {}:{} sees {}", place.first, place.second,
                                    texts.empty() ? "only how far the play has got" : listed(texts, texts.size())));
    }
    return notes;
}

}  // namespace montmort::machine
