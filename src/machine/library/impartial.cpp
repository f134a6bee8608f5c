#include <fmt/core.h>

#include <array>

#include "machine/descriptions/host.hpp"
#include "machine/library/container_natives.hpp"
#include "machine/library/machine_natives.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/special_methods.hpp"
#include "machine/values/text.hpp"

namespace montmort::machine {
namespace {

constexpr std::string_view impartial_name = "montmort.impartial";

Value function_of_a_position(Value given, std::string_view parameter, std::string_view result) {
    if (is_callable(given)) return given;
    raise("TypeError", fmt::format("`{}` must be a function, not '{}'", parameter, type_name(given)),
          type_of(given) == Type::dict
              ? "write `lambda position: table[position]`"
              : fmt::format("pass the function itself: it takes a position, and lists {}", result));
}

Value impartial(Runtime& runtime, const Arguments& arguments) {
    const Value moves = function_of_a_position(arguments[1], "moves", "the next ones");
    const Value split =
        is_given(arguments[3]) ? function_of_a_position(arguments[3], "split", "its parts") : Value::none();
    if (arguments.has(2) && is_callable(arguments[2]))
        raise("TypeError", "`misere` must be True or False, not a function", "pass it by name, as `split=`");
    const Value misere = Value::boolean(arguments.has(2) && truth(runtime, arguments[2]));
    // A start that is no position is best refused on this line.
    Packer(runtime).pack(arguments[0]);
    return Host::make(runtime, impartial_name, std::array{arguments[0], moves, misere, split});
}

}  // namespace

void add_impartial_natives(Natives& natives) {
    add_description_natives(natives);
    natives.push_back({impartial_name, "start, moves, misere=, split=", impartial});
}

}  // namespace montmort::machine
