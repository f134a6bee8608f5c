#pragma once

#include <atomic>
#include <memory>

#include "compile/script/script.hpp"

namespace montmort::compile {

// What a pass of a trial loop does to a place that is older than the pass: a variable, an item or an attribute.
enum class Role : uint8_t {
    constant,   // leaves it as it was
    counter,    // only adds to it
    store,      // only appends to it
    slots,      // only uses the item at the index
    histogram,  // only adds to its values, whose keys may be new
    cleared,    // empties it before reading it
    shuffled,   // shuffles it before reading it, and the text shows no other change
    refilled,   // shuffles it before reading it, and leaves it with the same contents
    scratch,    // never reads what it held
};

// Which loops a program cuts, what is known of them, and what a run is to find out next. It changes between runs.
//
// A pass's start is a digest of all that the pass can read, and names it in every run.
struct Cuts {
    struct Loop {
        bool is_cut = true;
        // It goes through results that hold objects which are older than their passes. Those are one more root.
        bool shares_objects = false;
        // By path: the number of a root, then that of an item at each level, as "2/0/3". "2/*" is every item of 2.
        std::map<std::string, Role> roles;
        std::set<std::string> containers;  // the paths of those that held one
        std::set<std::string> replaced;    // and of the constant ones that end with another object, just like the first
        std::set<std::string> spoiled;     // and of the replaced decks whose first list is left with other contents

        Role role_of(const std::string& path) const {
            const auto found = roles.find(path);
            return found != roles.end() ? found->second : Role::constant;
        }
    };

    // Of what one pass adds. A missing end is infinite.
    struct Mean {
        std::optional<exact::Rational> low;
        std::optional<exact::Rational> high;
        bool is_certain = false;  // every pass adds the same
    };

    struct Goal {
        enum class Kind : uint8_t {
            question,  // no pass is played
            check,     // that the pass from `start` keeps to its roles
            counter,   // what that pass adds to the place `key`
            results,   // the sum `key` over what passes stored
        };

        Kind kind = Kind::question;
        size_t loop = 0;
        std::string start;
        std::string key;
        std::string lineage;  // the starts of the passes whose results are needed

        // Of results, for their bounds: they come of these loops, each of which went through those of the one before.
        std::vector<std::pair<size_t, std::string>> stores;  // with the path of each, or none for a comprehension
        bool is_count = false;

        std::string subject() const { return kind == Kind::counter ? start + " " + key : key; }
    };

    // How a histogram shows its keys. An answer stands only if it is the same in each way.
    struct KeyVariation {
        enum class Order : uint8_t { sorted, reversed, rotated };
        // What becomes of some that may well not have come.
        enum class Rare : uint8_t { counted, at_zero, absent };
        // So that symmetry hides no difference: rare keys are sought at one end only, or no two keys have one count.
        enum class Probe : uint8_t { none, low_end, high_end, unequal };

        Order order = Order::sorted;
        Rare rare = Rare::counted;
        Probe probe = Probe::none;
    };

    // What a run did with the totals.
    struct Usage {
        std::atomic<bool> total = false;
        std::atomic<bool> ratio = false;
        std::atomic<bool> enclosure = false;
        std::atomic<bool> growth = false;  // the answer grows with a count that has no value
        std::atomic<bool> order = false;   // of a histogram's keys
        std::atomic<bool> rare_keys = false;
        std::atomic<bool> long_loop = false;
        std::atomic<uint64_t> loops = 0;  // a bit for each that was cut; the last is for any later one too

        static uint64_t bit_of(size_t loop) { return uint64_t{1} << std::min<size_t>(loop, 63); }
        void note_cut(size_t loop) { loops |= bit_of(loop); }
    };

    std::shared_ptr<const Script> script;
    std::vector<Loop> loops;  // as in the script
    std::set<std::string> checked;
    std::map<std::string, Mean> means;
    std::map<std::string, Literal> keys;  // that each histogram may get

    Goal goal;
    bool gives_means = true;  // else any use of a counter leaves its loop uncut
    bool takes_high = false;  // the question's value is the high end of an enclosure
    KeyVariation variation;
    int64_t bits = 128;  // of what is irrational
    std::unique_ptr<Usage> usage = std::make_unique<Usage>();
};

}  // namespace montmort::compile
