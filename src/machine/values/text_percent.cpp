#include <fmt/core.h>

#include "machine/values/failure.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/numbers.hpp"
#include "machine/values/text.hpp"
#include "machine/values/text_format.hpp"
#include "machine/values/unicode.hpp"

// printf-style formatting: format % arguments.
namespace montmort::machine {
namespace {

class Percent {
public:
    Percent(Runtime& runtime, std::string_view pattern, const Value& arguments)
        : runtime_(runtime), pattern_(pattern), arguments_(arguments), unused_(&arguments, 1) {
        const Type type = type_of(arguments);
        if (type == Type::tuple) unused_ = items_of(arguments);
        // CPython takes whatever can be sliced or looked up, a tuple or string apart, for a mapping.
        is_mapping_ = type == Type::dict || type == Type::list || type == Type::range;
    }

    std::string expand() {
        std::string out;
        while (at_ < pattern_.size()) {
            runtime_.tick();
            const char c = pattern_[at_++];
            if (c != '%' || take("%") != 0) {
                out += c;
            } else {
                out += field();
                check_text_size(out.size());
            }
        }
        if (!unused_.empty() && !is_mapping_)
            raise("TypeError", "not all arguments converted during string formatting");
        return out;
    }

private:
    char take(std::string_view choices) {
        if (at_ == pattern_.size()) raise("ValueError", "incomplete format");
        return choices.find(pattern_[at_]) != std::string_view::npos ? pattern_[at_++] : '\0';
    }

    Value next_argument() {
        if (unused_.empty()) raise("TypeError", "not enough arguments for format string");
        const Value value = unused_.front();
        unused_ = unused_.subspan(1);
        return value;
    }

    void select_by_key() {
        if (!is_mapping_) raise("TypeError", "format requires a mapping");
        const size_t begin = at_;
        for (int open = 1; open > 0; ++at_) {
            if (at_ == pattern_.size()) raise("ValueError", "incomplete format key");
            open += pattern_[at_] == '(' ? 1 : pattern_[at_] == ')' ? -1 : 0;
        }
        selected_ = format_lookup(runtime_, arguments_, runtime_.heap.string(pattern_.substr(begin, at_ - 1 - begin)));
        unused_ = {&selected_, 1};
    }

    int64_t count() {
        if (take("*") == 0) return static_cast<int64_t>(read_format_count(pattern_, at_).value_or(0));
        const Value value = next_argument();
        if (!is_whole(type_of(value))) raise("TypeError", "* wants int");
        check_text_size(std::abs(to_index(value)));
        return to_index(value);
    }

    std::string field() {
        if (take("(") != 0) select_by_key();
        std::string flags;
        while (const char flag = take("-+ #0")) flags += flag;
        const auto has = [&](char flag) { return flags.find(flag) != std::string::npos; };
        const int64_t width = count();
        FormatSpec spec{.align = has('-') || width < 0 ? '<' : '>',
                        .sign = has('+')   ? '+'
                                : has(' ') ? ' '
                                           : '-',
                        .alternate = has('#'),
                        .width = static_cast<size_t>(std::abs(width))};
        if (take(".") != 0) spec.precision = std::max<int64_t>(count(), 0);
        take("hlL");
        spec.type = take("rsacdiuoxXeEfFgG");
        const Value value = next_argument();
        switch (spec.type) {
        case 0: unsupported();
        case 'r':
        case 's':
        case 'a': return format_text(format_value(runtime_, value, spec.type, ""), spec);
        case 'c': spec.precision.reset(); return format_text(character(value), spec);
        default:
            if (has('0') && spec.align == '>') {
                spec.fill = "0";
                spec.align = '=';
            }
            return number(value, spec);
        }
    }

    static std::string character(Value value) {
        if (type_of(value) == Type::string && value.as<String>().length == 1) return std::string(text_of(value));
        if (!is_whole(type_of(value))) raise("TypeError", "%c requires int or char");
        return character_text(to_index(value), "OverflowError", "%c arg not in range(0x110000)");
    }

    std::string number(Value value, FormatSpec spec) {
        value = plain_value(value);
        const char code = spec.type;
        if (code == 'd' || code == 'i' || code == 'u') {
            if (!is_number(type_of(value)))
                raise("TypeError",
                      fmt::format("%{} format: a real number is required, not {}", code, type_name(value)));
            const exact::Rational x = to_rational(value);
            value = runtime_.heap.number(truncated(x));
            spec.type = 'd';
        } else if ((code == 'o' || code == 'x' || code == 'X') && !is_whole(type_of(value))) {
            raise("TypeError", fmt::format("%{} format: an integer is required, not {}", code, type_name(value)));
        }
        return format_number(runtime_, value, spec);
    }

    [[noreturn]] void unsupported() const {
        size_t end = at_;
        const uint32_t c = unicode::next(pattern_, end);
        raise("ValueError", fmt::format("unsupported format character '{}' ({:#x}) at index {}",
                                        c >= ' ' && c <= '~' ? static_cast<char>(c) : '?', c,
                                        unicode::length(pattern_.substr(0, at_))));
    }

    Runtime& runtime_;
    std::string_view pattern_;
    size_t at_ = 0;
    Value arguments_;
    Value selected_ = Value::none();
    std::span<const Value> unused_;
    bool is_mapping_ = false;
};

}  // namespace

Value percent_format(Runtime& runtime, Value format, Value arguments) {
    return runtime.heap.string(Percent(runtime, text_of(format), arguments).expand());
}

}  // namespace montmort::machine
