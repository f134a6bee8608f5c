#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "machine/library/scalar_natives.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/numbers.hpp"
#include "machine/values/text.hpp"
#include "machine/values/unicode.hpp"

// The methods of `str` that find, split, strip and replace. In UTF-8 a match of bytes is a match of characters.
namespace montmort::machine {
namespace {

using Text = std::string_view;

constexpr size_t npos = Text::npos;

enum class Side : uint8_t { left, right, both };

// A count at which a negative one means no limit.
int64_t most_times(const Arguments& args, size_t i) {
    return args.has(i) && to_index(args[i]) >= 0 ? to_index(args[i]) : Value::largest_small;
}

// The byte at which the match nearest that side begins.
size_t search(Runtime& runtime, Text text, Text wanted, Side side) {
    runtime.tick();
    constexpr size_t short_needle = 16;
    if (wanted.size() <= short_needle) return side == Side::left ? text.find(wanted) : text.rfind(wanted);
    // Each try may compare the whole needle, so a search can outlast any limit.
    for (size_t i = 0; i + wanted.size() <= text.size(); ++i) {
        const size_t at = side == Side::left ? i : text.size() - wanted.size() - i;
        if (text[at] != wanted.front()) continue;
        runtime.monitor.poll();
        if (text.substr(at).starts_with(wanted)) return at;
    }
    return npos;
}

struct Window {
    Text text;
    int64_t start;
};

// self[start:end], from arguments 0, 2 and 3. Nothing, which not even "" matches, if it starts after its end.
std::optional<Window> window(const Arguments& args) {
    text_argument(args[0]);
    const int64_t length = args[0].as<String>().length;
    const auto bound = [&](size_t i, int64_t usual) {
        const int64_t at = is_given(args[i]) ? to_index(args[i]) : usual;
        return at < 0 ? std::max<int64_t>(at + length, 0) : at;
    };
    const int64_t start = bound(2, 0);
    const int64_t end = std::min(bound(3, length), length);
    if (start > end) return std::nullopt;
    return Window{substring(args[0], start, end), start};
}

template <Side side, bool must_find>
Value find(Runtime& runtime, const Arguments& args) {
    const Text wanted = text_argument(args[1]);
    if (const auto part = window(args))
        if (const size_t at = search(runtime, part->text, wanted, side); at != npos)
            return Value::small(part->start + static_cast<int64_t>(unicode::length(part->text.substr(0, at))));
    if (must_find) raise("ValueError", "substring not found");
    return Value::small(-1);
}

Value count_in_text(Runtime& runtime, const Arguments& args) {
    const Text wanted = text_argument(args[1]);
    const auto part = window(args);
    if (!part) return Value::small(0);
    Text rest = part->text;
    if (wanted.empty()) return Value::small(static_cast<int64_t>(unicode::length(rest)) + 1);
    int64_t found = 0;
    for (size_t at = 0; (at = search(runtime, rest, wanted, Side::left)) != npos; ++found)
        rest.remove_prefix(at + wanted.size());
    return Value::small(found);
}

template <Side side>
Value has_affix(Runtime&, const Arguments& args) {
    const auto part = window(args);
    const Type type = type_of(args[1]);
    if (type != Type::tuple && type != Type::string)
        raise("TypeError", fmt::format("{} first arg must be str or a tuple of str, not {}",
                                       side == Side::left ? "startswith" : "endswith", type_name(args[1])));
    const std::span<const Value> affixes = type == Type::tuple ? items_of(args[1]) : std::span(args.named + 1, 1);
    return Value::boolean(std::ranges::any_of(affixes, [&](Value affix) {
        const Text wanted = text_argument(affix);
        return part && (side == Side::left ? part->text.starts_with(wanted) : part->text.ends_with(wanted));
    }));
}

template <Side side>
Value remove_affix(Runtime& runtime, const Arguments& args) {
    const Text text = text_argument(args[0]);
    const Text affix = text_argument(args[1]);
    if (!(side == Side::left ? text.starts_with(affix) : text.ends_with(affix))) return args[0];
    return runtime.heap.string(text.substr(side == Side::left ? affix.size() : 0, text.size() - affix.size()));
}

// Removes from one end of the text, and returns, the longest run of characters that pass the test.
template <class Test>
Text take_while(Runtime& runtime, Text& text, Side side, Test test) {
    const Text whole = text;
    while (!text.empty()) {
        runtime.tick();
        size_t at = side == Side::left ? 0 : text.size();
        if (!test(side == Side::left ? unicode::next(text, at) : unicode::previous(text, at))) break;
        text = side == Side::left ? text.substr(at) : text.substr(0, at);
    }
    return side == Side::left ? whole.substr(0, whole.size() - text.size()) : whole.substr(text.size());
}

template <Side side>
Value strip(Runtime& runtime, const Arguments& args) {
    Text text = text_argument(args[0]);
    const bool given = is_given(args[1]);
    std::u32string unwanted;
    const Text listed = given ? text_argument(args[1]) : "";
    for (size_t at = 0; at < listed.size();) unwanted += unicode::next(listed, at);
    std::ranges::sort(unwanted);
    const auto test = [&](char32_t c) {
        return given ? std::ranges::binary_search(unwanted, c) : unicode::is_space(c);
    };
    if (side != Side::right) take_while(runtime, text, Side::left, test);
    if (side != Side::left) take_while(runtime, text, Side::right, test);
    return runtime.heap.string(text);
}

Text separator_argument(Value value) {
    const Text separator = text_argument(value);
    if (separator.empty()) raise("ValueError", "empty separator");
    return separator;
}

template <Side side>
Value split_text(Runtime& runtime, const Arguments& args) {
    Text rest = text_argument(args[0]);
    int64_t splits = most_times(args, 2);
    Compound& parts = runtime.heap.compound(Type::list, 0);
    const auto add = [&](Text part) { runtime.heap.push(parts, runtime.heap.string(part)); };
    if (is_given(args[1])) {
        const Text separator = separator_argument(args[1]);
        for (size_t at = 0; splits > 0 && (at = search(runtime, rest, separator, side)) != npos; --splits) {
            const Text before = rest.substr(0, at);
            const Text after = rest.substr(at + separator.size());
            add(side == Side::left ? before : after);
            rest = side == Side::left ? after : before;
        }
        add(rest);
    } else {
        take_while(runtime, rest, side, unicode::is_space);
        for (; splits > 0 && !rest.empty(); --splits) {
            add(take_while(runtime, rest, side, [](char32_t c) { return !unicode::is_space(c); }));
            take_while(runtime, rest, side, unicode::is_space);
        }
        if (!rest.empty()) add(rest);
    }
    if (side == Side::right) std::ranges::reverse(parts.values());
    return Value::of(&parts);
}

Value split_lines(Runtime& runtime, const Arguments& args) {
    constexpr std::u32string_view breaks = U"\n\r\v\f\x1C\x1D\x1E\x85\u2028\u2029";
    Text rest = text_argument(args[0]);
    const bool keep_ends = args.has(1) && to_index(args[1]) != 0;
    Compound& lines = runtime.heap.compound(Type::list, 0);
    while (!rest.empty()) {
        const Text start = rest;
        const Text line = take_while(runtime, rest, Side::left, [&](char32_t c) { return breaks.find(c) == npos; });
        const size_t ending = rest.starts_with("\r\n") ? 2 : unicode::offset(rest, 1);
        rest.remove_prefix(ending);
        runtime.heap.push(lines, runtime.heap.string(keep_ends ? start.substr(0, line.size() + ending) : line));
    }
    return Value::of(&lines);
}

template <Side side>
Value partition(Runtime& runtime, const Arguments& args) {
    const Text text = text_argument(args[0]);
    const Text separator = separator_argument(args[1]);
    const size_t found = search(runtime, text, separator, side);
    const size_t at = found != npos ? found : side == Side::left ? text.size() : 0;
    const size_t size = found != npos ? separator.size() : 0;
    Heap& heap = runtime.heap;
    return heap.compound_of(Type::tuple, std::array{heap.string(text.substr(0, at)), heap.string(text.substr(at, size)),
                                                    heap.string(text.substr(at + size))});
}

Value replace_in_text(Runtime& runtime, const Arguments& args) {
    Text rest = text_argument(args[0]);
    const Text old = text_argument(args[1]);
    const Text replacement = text_argument(args[2]);
    std::string out;
    int64_t times = most_times(args, 3);
    for (size_t at = 0; times > 0 && (at = search(runtime, rest, old, Side::left)) != npos; --times) {
        out.append(rest.substr(0, at)).append(replacement);
        check_text_size(out.size());
        rest.remove_prefix(at + old.size());
        if (!old.empty()) continue;
        // "" matches once before each character, and at the end.
        if (rest.empty()) break;
        const size_t character = unicode::offset(rest, 1);
        out += rest.substr(0, character);
        rest.remove_prefix(character);
    }
    return runtime.heap.string(out += rest);
}

}  // namespace

void add_string_search_natives(Natives& natives) {
    constexpr Trait pure = Trait::pure;
    constexpr Text within = "self, sub, start=, end=, /";
    natives.insert(natives.end(), {
                                      {"str.find", within, find<Side::left, false>, pure},
                                      {"str.rfind", within, find<Side::right, false>, pure},
                                      {"str.index", within, find<Side::left, true>, pure},
                                      {"str.rindex", within, find<Side::right, true>, pure},
                                      {"str.count", within, count_in_text, pure},
                                      {"str.startswith", within, has_affix<Side::left>, pure},
                                      {"str.endswith", within, has_affix<Side::right>, pure},
                                      {"str.removeprefix", "self, prefix, /", remove_affix<Side::left>, pure},
                                      {"str.removesuffix", "self, suffix, /", remove_affix<Side::right>, pure},
                                      {"str.strip", "self, chars=, /", strip<Side::both>, pure},
                                      {"str.lstrip", "self, chars=, /", strip<Side::left>, pure},
                                      {"str.rstrip", "self, chars=, /", strip<Side::right>, pure},
                                      {"str.split", "self, /, sep=, maxsplit=", split_text<Side::left>},
                                      {"str.rsplit", "self, /, sep=, maxsplit=", split_text<Side::right>},
                                      {"str.splitlines", "self, /, keepends=", split_lines},
                                      {"str.partition", "self, sep, /", partition<Side::left>, pure},
                                      {"str.rpartition", "self, sep, /", partition<Side::right>, pure},
                                      {"str.replace", "self, old, new, count=, /", replace_in_text, pure},
                                  });
}

}  // namespace montmort::machine
