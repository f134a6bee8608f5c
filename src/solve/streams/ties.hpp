#pragma once

#include <functional>

#include "solve/games/arena.hpp"
#include "solve/streams/play.hpp"

namespace montmort::solve {

// Its places are the graph's nodes.
Arena whole_arena(const graph::Graph& graph, Work& work);
// Its exits are the yields, and the node of rejected plays.
Arena arena_between_yields(const graph::Graph& graph, Work& work);

// The choices of `side` whose picks may be to blame, if the other side can make those lose value.
using Blame = std::function<std::vector<Place>(int side, const Picks& picks, Work& work)>;

// Sets the moves to the first arcs that keep the value. One that is blamed gives way to the next, but none goes past
// the `safe` picks, which attain the value. The good options are the moves, and the later arcs that are `sound`.
void break_ties(const Arena& arena, const Flags& keeps, const Flags& sound, const Picks& safe, const Blame& blame,
                StreamPlay& play, Monitor& monitor);

}  // namespace montmort::solve
