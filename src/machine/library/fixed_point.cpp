#include <fmt/core.h>

#include <array>

#include "machine/descriptions/host.hpp"
#include "machine/library/container_natives.hpp"
#include "machine/library/machine_natives.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/symbols.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

constexpr std::string_view fixed_point_name = "montmort.fixed_point";

void check_coordinate(Value x, std::string_view role) {
    if (is_formula(x) || is_exact(type_of(x)) || type_of(x) == Type::real) return;
    if (type_of(x) == Type::infinity)
        refuse("a fixed point cannot start at infinity", "start at a number that is beyond the limit");
    raise("TypeError", fmt::format("`start` must be a number or a tuple of numbers, but {} a '{}'", role, type_name(x)),
          "put the numbers in one flat tuple; `f` can unpack it, or `zip` it with names");
}

Value fixed_point(Runtime& runtime, const Arguments& arguments) {
    if (!is_callable(arguments[0]))
        raise("TypeError", "`f` must be a function",
              "pass the function itself, and then the start: fixed_point(lambda x: (1 + x * x) / 3, 0)");
    Value start = arguments[1];
    if (!is_formula(start) && type_of(start) == Type::list)
        start = runtime.heap.compound_of(Type::tuple, items_of(start));
    if (is_formula(start) || type_of(start) != Type::tuple)
        check_coordinate(start, "it is");
    else
        for (const Value x : items_of(start)) check_coordinate(x, "it holds");
    // A description has its start first.
    const Value description = Host::make(runtime, fixed_point_name, std::array{start, arguments[0]});
    std::ranges::reverse(items_of(RecordShape(description).fields()));
    return description;
}

// A limit is certain, so these are what E and P come to.
Value mean_of(Runtime& /*runtime*/, const Arguments& arguments) {
    const Value x = arguments[0];
    return x.raw_type() == Type::boolean ? Value::small(static_cast<int64_t>(x.payload())) : x;
}

Value chance_of(Runtime& runtime, const Arguments& arguments) {
    return Value::small(truth(runtime, arguments[0]) ? 1 : 0);
}

}  // namespace

void add_fixed_point_natives(Natives& natives) {
    natives.insert(natives.end(), {
                                      {fixed_point_name, "f, start", fixed_point},
                                      {"descriptions.E", "x, /", mean_of},
                                      {"descriptions.P", "condition, /", chance_of},
                                  });
}

}  // namespace montmort::machine
