// `normal_form` and `voting`. Their solvers speak of strategies and voters by position, and the prelude wraps the
// model's function to suit.
#include <fmt/core.h>

#include <array>

#include "machine/census.hpp"
#include "machine/descriptions/host.hpp"
#include "machine/library/container_natives.hpp"
#include "machine/library/strategic_games.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/set.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/text.hpp"
#include "strategic/voting/simple_game.hpp"

namespace montmort::machine {
namespace {

constexpr const char* two_ways_to_vote =
    "write voting([4, 2, 1], 5), or voting(\"abc\", lambda coalition: len(coalition) >= 2)";

Value normal_form(Runtime& runtime, const Arguments& arguments) {
    if (!is_callable(arguments[1]))
        raise("TypeError", fmt::format("`payoffs` must be a function, not '{}'", type_name(arguments[1])),
              "it takes one strategy for each player; for a table, write `lambda row, column: table[row][column]`");
    // Its keys would be taken for the lists, and a name for a list of letters.
    if (type_of(arguments[0]) == Type::dict)
        raise("TypeError", "`strategies` must hold a list for each player, and not be a dict",
              "pass list(strategies.values()): players are known by their order");
    if (is_consumable(arguments[0])) return Value::fallback();
    for (const Value own : elements(runtime, arguments[0]))
        if (type_of(own) <= Type::player && type_of(own) != Type::string)
            raise(
                "TypeError",
                fmt::format("`strategies` must hold a list for each player, but holds {}", excerpt(repr(runtime, own))),
                "if two players have the same strategies, write [strategies] * 2");
    return Value::fallback();
}

Value make_normal_form(Runtime& runtime, const Arguments& arguments) {
    const std::span<const Value> players = items_of(arguments[0]);
    if (players.empty()) raise("ValueError", "there are no players", "give one list of strategies for each");
    for (size_t player = 0; player < players.size(); ++player)
        if (items_of(players[player]).empty())
            raise("ValueError", fmt::format("`strategies[{}]` is empty", player), "give each player at least one");
    return Host::make(runtime, "montmort.normal_form", std::array{arguments[0], arguments[1]});
}

// Any of the payoffs may be abstract.
Value payoff_of(Runtime& runtime, const Arguments& arguments) {
    const Type type = typed(runtime, arguments[0]).raw_type();
    if (type == Type::iterator || type == Type::generator) return Value::fallback();
    return checked_payoffs(runtime, arguments[0], to_index(arguments[1]))[to_index(arguments[2])];
}

void check_voters(size_t count) {
    if (count > strategic::SimpleGame::most_voters)
        exceed(fmt::format("a vote may have up to {} voters", strategic::SimpleGame::most_voters));
}

Value by_weights(Runtime& runtime, Value weights, Value quota) {
    if (type_of(weights) == Type::dict)
        raise("TypeError", "`weights` must be a list of numbers, not a dict",
              "pass list(weights.values()): voters given by weight are numbered from 0");
    if (!is_exact(type_of(quota)) && type_of(quota) != Type::real)
        raise("TypeError", fmt::format("`quota` must be a finite number, not {}", excerpt(repr(runtime, quota))),
              two_ways_to_vote);
    if (is_consumable(weights)) return Value::fallback();
    const std::span<const Value> items = elements(runtime, weights);
    check_voters(items.size());
    for (const Value weight : items) {
        if (!is_exact(type_of(weight)) && type_of(weight) != Type::real)
            raise("TypeError", fmt::format("a weight must be a finite number, not {}", excerpt(repr(runtime, weight))),
                  two_ways_to_vote);
        if (number_sign(weight) < 0)
            raise("ValueError",
                  fmt::format("the weight {} is negative, so more support could hurt", number_in_brief(weight)));
    }
    return Host::make(runtime, "montmort.voting", std::array{runtime.heap.compound_of(Type::tuple, items), quota});
}

Value voting(Runtime& runtime, const Arguments& arguments) {
    if (arguments.has(0) == arguments.has(2) || arguments.has(1) == arguments.has(3))
        raise("TypeError", "voting() takes weights and a quota, or voters and a function", two_ways_to_vote);
    const Value rule = arguments[arguments.has(1) ? 1 : 3];
    if (is_callable(rule)) return Value::fallback();
    if (arguments.has(3))
        raise("TypeError", fmt::format("`wins` must be a function, not '{}'", type_name(rule)), two_ways_to_vote);
    return by_weights(runtime, arguments[arguments.has(0) ? 0 : 2], rule);
}

Value make_voting(Runtime& runtime, const Arguments& arguments) {
    const std::span<const Value> voters = items_of(arguments[0]);
    check_voters(voters.size());
    const Value seen = make_set(runtime, Type::set, {});
    for (const Value voter : voters) {
        if (set_has(runtime, seen, voter))
            raise("ValueError", fmt::format("the voter {} is listed twice", excerpt(repr(runtime, voter))),
                  "a coalition is a set, so each voter needs a name or number of its own");
        set_add(runtime, seen, voter);
    }
    const Value description = Host::make(runtime, "montmort.voting", std::array{arguments[0], arguments[1]});
    const std::span<Value> names = items_of(RecordShape(description).fields());
    std::rotate(names.begin(), names.begin() + 2, names.end());
    return description;
}

}  // namespace

std::span<const Value> checked_payoffs(Runtime& runtime, Value result, size_t players) {
    const std::string advice = players == 2 ? "in a zero-sum game, return x, -x" : "";
    const bool is_one = is_plain_number(typed(runtime, result));
    if (is_one && players == 1) return items_of(runtime.heap.compound_of(Type::tuple, std::array{result}));
    if (is_one || (type_of(result) != Type::tuple && type_of(result) != Type::list))
        refuse(fmt::format("`payoffs` must give a number for each player, as a tuple or list, and not {}",
                           is_one ? "one number" : excerpt(repr(runtime, result))),
               advice);
    if (items_of(result).size() != players)
        refuse(fmt::format("`payoffs` must give a number for each player, which makes {}, but gives {}", players,
                           items_of(result).size()),
               advice);
    for (const Value payoff : items_of(result)) {
        const Type type = typed(runtime, payoff).raw_type();
        if (type == Type::infinity || (type != Type::boolean && !is_plain_number(typed(runtime, payoff))))
            refuse(fmt::format("`payoffs` must give finite numbers, and not {}", excerpt(repr(runtime, payoff))), "");
    }
    return items_of(result);
}

void add_strategic_game_natives(Natives& natives) {
    natives.insert(natives.end(),
                   {
                       {"montmort.normal_form", "strategies, payoffs", normal_form},
                       {"builtins._normal_form", "strategies, payoffs", make_normal_form},
                       {"descriptions._payoff_of", "payoffs, players, player", payoff_of},
                       {"montmort.voting", "weights=, quota=, *, voters=, wins=", voting},
                       {"builtins._voting", "voters, wins", make_voting},
                       {"builtins._is_function", "x",
                        [](Runtime&, const Arguments& given) { return Value::boolean(is_callable(given[0])); }},
                   });
}

}  // namespace montmort::machine
