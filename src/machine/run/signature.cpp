#include "machine/run/signature.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "machine/values/dict.hpp"
#include "machine/values/failure.hpp"

namespace montmort::machine {

Signature::Signature(const compile::Code& code)
    : name(code.name),
      parameters(code.parameters),
      positional_only(code.positional_only),
      positional(code.positional),
      star_args(code.star_args),
      star_kwargs(code.star_kwargs),
      in_prelude(code.in_prelude) {
    find_least();
}

Signature::Signature(const Native& native) : name(native.name.substr(native.name.rfind('.') + 1)) {
    bool keyword_only = false;
    for (std::string_view rest = native.signature; !rest.empty();) {
        std::string_view word = rest.substr(0, rest.find(", "));
        rest.remove_prefix(std::min(rest.size(), word.size() + 2));
        if (word == "/") {
            positional_only = parameters.size();
        } else if (word.starts_with("**")) {
            star_kwargs = true;
        } else if (word.starts_with('*')) {
            star_args = word.size() > 1;
            keyword_only = true;
        } else {
            const bool optional = word.ends_with('=');
            if (optional) word.remove_suffix(1);
            parameters.push_back({std::string(word), optional});
            if (!keyword_only) ++positional;
        }
    }
    find_least();
}

void Signature::find_least() {
    for (size_t i = 0; i < parameters.size(); ++i)
        if (!parameters[i].has_default) least = i + 1;
}

Arguments Signature::bind(Runtime& runtime, std::span<const Value> arguments, std::span<const Keyword> keywords,
                          Value* named) const {
    if (arguments.size() > positional && !star_args)
        raise("TypeError",
              fmt::format("{}() takes {}{} positional argument{} but {} {} given", name,
                          least < positional ? "at most " : "", positional, positional == 1 ? "" : "s",
                          arguments.size(), arguments.size() == 1 ? "was" : "were"),
              advice_on_extras());
    const size_t given = std::min(arguments.size(), positional);
    std::fill(std::copy_n(arguments.begin(), given, named), named + parameters.size(), Value::unbound());
    Arguments bound{named, arguments.subspan(given), Value::unbound()};
    for (const Keyword& keyword : keywords) {
        size_t i = positional_only;
        while (i < parameters.size() && parameters[i].name != keyword.name) ++i;
        if (i < parameters.size()) {
            if (bound.has(i))
                raise("TypeError", fmt::format("{}() got multiple values for argument '{}'", name, keyword.name));
            named[i] = keyword.value;
            continue;
        }
        if (!star_kwargs) unexpected(keyword.name);
        if (bound.keywords.is_unbound()) bound.keywords = make_dict(runtime);
        dict_store(runtime, bound.keywords, runtime.heap.string(keyword.name), keyword.value);
    }
    for (size_t i = given; i < least; ++i)
        if (!bound.has(i) && !parameters[i].has_default)
            raise("TypeError", fmt::format("{}() is missing the argument '{}'", name, parameters[i].name));
    return bound;
}

// The prelude has only the usual parameters of a library's functions.
std::string Signature::advice_on_extras() const {
    return in_prelude ? "if Python takes that argument, it is not supported here: do its work in another step" : "";
}

void Signature::unexpected(std::string_view keyword) const {
    std::vector<std::string> names;
    for (size_t i = positional_only; i < parameters.size(); ++i) names.push_back(parameters[i].name);
    const std::string guess = did_you_mean(keyword, names);
    raise("TypeError", fmt::format("{}() got an unexpected keyword argument '{}'", name, keyword),
          guess.empty() ? advice_on_extras() : guess);
}

}  // namespace montmort::machine
