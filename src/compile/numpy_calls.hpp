#pragma once

#include "compile/model.hpp"

// What the text of a call tells of numpy's part in it.
namespace montmort::compile {

bool is_numpys(const Meaning& meaning);

// Unless it is given an array to fill.
bool only_reads_an_array(std::string_view method);

// What a keyword lets a function write to, as numpy, scipy and pandas have them.
enum class Written : uint8_t { nothing, its_value, first_argument };
Written written_by_option(std::string_view keyword);

// Whether a call of numpy's, or of what may be an array's method, has an argument that only serves to be written to.
bool may_fill_an_array(const Meaning& callee, const Expr& call);

// "int" or "float", where the literals in a call such as `numpy.array([1.0, 2.0])` decide the type of its array. Else
// null.
const char* literal_dtype(const Meaning& callee, const Expr& call);

}  // namespace montmort::compile
