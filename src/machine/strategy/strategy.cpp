#include "machine/strategy/strategy.hpp"

#include <algorithm>

#include "exact/scaled.hpp"
#include "machine/strategy/glimpse.hpp"
#include "machine/values/draws.hpp"
#include "machine/values/failure.hpp"

namespace montmort::machine {
namespace {

[[noreturn]] void refuse_unguided() {
    refuse("only the question needs this choice, so no score guides it", "make the entry use what is chosen");
}

}  // namespace

Odds Odds::of(std::span<const exact::Rational> chances) {
    exact::Scaled whole = exact::over_one_denominator(chances);
    Odds odds;
    for (uint32_t option = 0; option < chances.size(); ++option) {
        if (chances[option].is_zero()) continue;
        odds.options.push_back(option);
        odds.weights.push_back(std::move(whole.numerators[option]));
    }
    return odds;
}

std::string recall_key(uint32_t sequence, std::string_view sight) { return (std::to_string(sequence) + ' ') += sight; }

void Strategy::add(Viewer& viewer, Entry entry) {
    Blinds blinds;
    const auto [view, is_new] = views_.insert(viewer.survey(blinds));
    if (is_new) entries_.push_back(entry);
    if (entries_[view].option != entry.option)
        refuse("two choices differ only in which list a loop is walking, so their moves cannot be told apart",
               "loop over a copy of the list, or over its indices");

    ByteWriter key;
    key.natural(viewer.place());
    for (const auto& [path, kind, modulus] : blinds.paths) {
        key.natural(path);
        key.byte(static_cast<uint8_t>(kind));
        key.natural(modulus);
    }
    if (const auto [number, is_unknown] = blinds_keys_.insert(key.bytes()); is_unknown) {
        blinds_by_place_[viewer.place()].push_back(number);
        blinds_.push_back(std::move(blinds));
    }
}

// Any state that the play agrees with will do: what that state lacks does not matter to the game.
Strategy::Entry Strategy::find(Viewer& viewer) const {
    std::vector<Value> fewest_wants;
    if (const auto here = blinds_by_place_.find(viewer.place()); here != blinds_by_place_.end()) {
        for (const uint32_t number : here->second) {
            const std::string_view view = viewer.look(blinds_[number]);
            if (viewer.wants().empty()) {
                if (const std::optional<uint32_t> found = views_.find(view)) return entries_[*found];
            } else if (fewest_wants.empty() || viewer.wants().size() < fewest_wants.size()) {
                fewest_wants = viewer.wants();
            }
        }
    }
    if (!fewest_wants.empty()) need_concrete(fewest_wants[0]);
    if (is_partial) throw UnknownMove{};
    if (!blinds_by_place_.contains(viewer.place())) refuse_unguided();
    throw std::logic_error("a play has reached a choice that the strategy lacks");
}

Follower::Follower(const Strategy& strategy, Machine& machine)
    : strategy_(strategy), machine_(machine), viewer_(machine) {
    viewer_.watch(strategy.globals);
    machine.runtime.chance.choosing = Choosing::by_policy;
    machine.runtime.chance.policy = this;
}

std::optional<uint64_t> Follower::option() {
    if (machine_.runtime.chance.seeing.is_unbound())
        return strategy_.mixes.empty() ? entry().option : draw(strategy_.mixes[entry().option]);
    const Strategy::Recalled at = recalled();
    const uint32_t other = strategy_.replies.empty() ? 0 : sequence_of(1 - machine_.runtime.chance.seat);
    const auto reply = strategy_.replies.find({at.set, other});
    const std::optional<uint64_t> option =
        draw(reply != strategy_.replies.end() ? reply->second : strategy_.mixes[at.set]);
    if (option) remember(at, *option);
    return option;
}

std::optional<uint64_t> Follower::draw(const Odds& odds) {
    Chance& chance = machine_.runtime.chance;
    if (odds.options.size() == 1) return odds.options[0];
    if (!chance.sampling && chance.branch == Chance::no_branch) return std::nullopt;
    return odds.options[pick_in_proportion(chance, odds.weights)];
}

// The linker puts the two choosers' after all others.
uint32_t Follower::recall_global(uint32_t seat) const {
    return static_cast<uint32_t>(machine_.program().globals.size()) - 2 + seat;
}

uint32_t Follower::sequence_of(uint32_t seat) const {
    const Play& play = machine_.interpreter.play;
    if (play.varies[recall_global(seat)] == 0) throw Thaw{.global = recall_global(seat)};
    const Value sequence = play.globals[recall_global(seat)];
    return type_of(sequence) != Type::unbound ? static_cast<uint32_t>(sequence.as_small()) : 0;
}

Strategy::Recalled Follower::recalled() {
    const uint32_t sequence = sequence_of(machine_.runtime.chance.seat);
    const auto found = strategy_.recalled.find(recall_key(sequence, glimpse_of(machine_).key));
    if (found == strategy_.recalled.end()) refuse_unguided();
    return found->second;
}

void Follower::remember(Strategy::Recalled at, uint64_t option) {
    machine_.interpreter.play.globals[recall_global(machine_.runtime.chance.seat)] =
        Value::small(static_cast<int64_t>(at.first + option));
}

}  // namespace montmort::machine
