#pragma once

#include <set>
#include <string_view>

#include "machine/values/runtime.hpp"

// What numpy would take a value for, found without drawing it.
namespace montmort::machine {

// Adds a letter for each thing that the value may be: a kind of numpy.arrays.py, S for a sequence, or E for a member of
// an IntEnum or a StrEnum. What is erased is demanded.
void add_sorts(Runtime& runtime, Value value, std::set<char>& letters);

// False of what is erased, since whatever comes of that is too.
bool may_be_of_sort(Runtime& runtime, Value value, std::string_view sorts);

// Refuses an operator or a function in which numpy's bools differ from Python's, if both operands may be bools.
void check_bools(Runtime& runtime, std::string_view symbol, Value a, Value b);

// For the library, which cannot tell where its arguments came from.
inline void check_given_bools(Runtime& runtime, std::string_view symbol, Value a, Value b) {
    if (runtime.may_be_given_numpys) check_bools(runtime, symbol, a, b);
}

}  // namespace montmort::machine
