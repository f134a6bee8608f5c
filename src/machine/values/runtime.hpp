#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "machine/values/chance.hpp"
#include "machine/values/demand.hpp"
#include "machine/values/heap.hpp"
#include "machine/values/lumps.hpp"
#include "machine/values/reduction_log.hpp"

namespace montmort::machine {

// Players are made in pairs, so a Value of Type::player has the payload 2 * pair + side.
struct Player {
    std::string name;
    bool allied = false;  // from `team`, not `players`
};

// The results of pure calls of @cache functions. They are the same in every play, so no state holds them.
struct Memos {
    Heap heap;
    std::unordered_map<const Object*, Value> tables;  // a dict for each frozen cache
};

class Host;
class Objects;
struct Pools;
class Symbols;
class Totals;

// What a built-in may use.
struct Runtime {
    Runtime(Monitor& monitor, bool simulating)
        : heap(monitor), monitor(monitor), simulating(simulating), memos{Heap(monitor), {}}, lumps(monitor) {}

    // A built-in's loop that may run long calls this once a pass.
    void tick() {
        if ((++ticks & 0xFFF) == 0) monitor.poll();
    }

    Heap heap;
    Monitor& monitor;
    bool simulating;  // doubles are allowed, and nothing is abstract
    Chance chance;
    ReductionLog reductions;
    std::vector<Player> players;
    uint32_t ticks = 0;
    bool in_question = false;
    bool may_be_given_numpys = false;                       // as in the Program
    bool is_opening = true;                                 // no play has stopped yet
    std::unordered_map<std::string, int64_t> record_types;  // how many of each name the opening has made
    std::vector<TallySlot> slots;
    Fork fork;
    Memos memos;
    Lumps lumps;
    Symbols* symbols = nullptr;  // where the program has any
    Pools* pools = nullptr;      // where draws may be put off
    Host* host = nullptr;        // where the entry may return a description
    Totals* totals = nullptr;    // where trial loops are cut
    Objects* objects = nullptr;  // where the program has classes
};

}  // namespace montmort::machine
