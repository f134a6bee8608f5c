#include "compile/script/pieces.hpp"

#include <charconv>

#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

class Splitter {
public:
    explicit Splitter(const Scope& scope) : scope_(scope) {}

    std::vector<Print::Piece> pieces;

    void words(std::string_view text) {
        if (pieces.empty() || pieces.back().value != nullptr) pieces.emplace_back();
        pieces.back().words += text;
    }

    void split(const Expr& expr) {
        if (expr.kind == ExprKind::string) return words(expr.text);
        if (!is_text(expr)) return pieces.push_back({.value = &expr});
        if (expr.kind == ExprKind::fstring) {
            for (const Expr& part : expr.children) split(part.kind == ExprKind::field ? part[0] : part);
        } else if (expr.kind == ExprKind::call) {
            expr[0].kind == ExprKind::name ? split(expr[1]) : fill_braces(expr);
        } else if (expr.op == syntax::Op::modulo) {
            fill_percents(expr[0].text, expr[1]);
        } else {
            split(expr[0]);
            split(expr[1]);
        }
    }

private:
    bool is_text(const Expr& expr) const {
        if (expr.kind == ExprKind::binary && expr.op == syntax::Op::add) return is_text(expr[0]) || is_text(expr[1]);
        if (expr.kind == ExprKind::binary)
            return expr.op == syntax::Op::modulo && expr[0].kind == ExprKind::string && !has_star(expr[1]);
        if (expr.kind != ExprKind::call) return expr.kind == ExprKind::string || expr.kind == ExprKind::fstring;
        if (is_builtin(scope_, expr[0], "str repr format"))
            return expr.children.size() > 1 && is_plain_argument(expr[1]);
        return expr[0].kind == ExprKind::attribute && called_word(expr) == "format" &&
               expr[0][0].kind == ExprKind::string && !has_star(expr);
    }

    void hide(const Expr& whole) { pieces.push_back({.words = "…", .hidden = &whole}); }

    void fill_percents(std::string_view format, const Expr& values) {
        const std::span<const Expr> items =
            values.kind == ExprKind::tuple ? std::span(values.children) : std::span(&values, 1);
        size_t next = 0;
        for (size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%')) {
            words(format.substr(0, at));
            const bool is_keyed = format.compare(at, 2, "%(") == 0;
            const size_t spec = is_keyed ? std::min(format.find(')', at), format.size()) : at + 1;
            const size_t end = std::min(format.find_first_of("%diouxXeEfFgGcrsa", spec), format.size() - 1);
            next += std::ranges::count(format.substr(spec, end - std::min(spec, end)), '*');
            if (format[end] == '%')
                words("%");
            else if (is_keyed)
                fill_key(values, format.substr(at + 2, spec - at - 2));
            else if (next < items.size())
                split(items[next++]);
            format.remove_prefix(end + 1);
        }
        words(format);
    }

    void fill_key(const Expr& values, std::string_view key) {
        for (const Expr& pair : values.children)
            if (pair.kind == ExprKind::pair && pair[0].text == key) return split(pair[1]);
        hide(values);
    }

    void fill_braces(const Expr& call) {
        std::string_view format = call[0][0].text;
        size_t next = 0;
        for (size_t at = 0; (at = format.find_first_of("{}")) != std::string_view::npos;) {
            words(format.substr(0, at));
            format.remove_prefix(at);
            size_t end = 1;
            if (format.size() > 1 && format[1] == format[0]) {
                words(format.substr(0, end++));
            } else if (format[0] == '{') {
                for (int depth = 1; end < format.size() && depth > 0; ++end)
                    depth += format[end] == '{' ? 1 : format[end] == '}' ? -1 : 0;
                fill_field(call, format.substr(1, format.find_first_of("!:}") - 1), next);
                // A width or a precision may take an argument too.
                for (size_t inner = 1; inner + 2 < end; ++inner) next += format.compare(inner, 2, "{}") == 0 ? 1 : 0;
            }
            format.remove_prefix(end);
        }
        words(format);
    }

    void fill_field(const Expr& call, std::string_view field, size_t& next) {
        const std::string_view name = field.substr(0, field.find_first_of(".["));
        size_t position = name.empty() ? next++ : SIZE_MAX;
        std::from_chars(name.data(), name.data() + name.size(), position);
        for (size_t i = 1; i < call.children.size(); ++i) {
            const bool is_named = call[i].kind == ExprKind::keyword && call[i].text == name;
            if (!is_named && (!is_plain_argument(call[i]) || i - 1 != position)) continue;
            const Expr& argument = is_named ? call[i][0] : call[i];
            return name == field ? split(argument) : hide(argument);
        }
        if (call.children.back().kind == ExprKind::double_starred) hide(call.children.back()[0]);
    }

    const Scope& scope_;
};

}  // namespace

std::vector<Print::Piece> pieces_of(const Scope& scope, const Expr& call) {
    std::string_view separator = " ";
    for (const Expr& argument : call.children)
        if (argument.kind == ExprKind::keyword && argument.text == "sep" && argument[0].kind == ExprKind::string)
            separator = argument[0].text;
    Splitter splitter(scope);
    for (size_t i = 1; i < call.children.size(); ++i) {
        if (call[i].kind == ExprKind::keyword || call[i].kind == ExprKind::double_starred) continue;
        if (i > 1) splitter.words(separator);
        splitter.split(call[i].kind == ExprKind::starred ? call[i][0] : call[i]);
    }
    return std::move(splitter.pieces);
}

std::vector<Print::Piece> pieces_of_text(const Scope& scope, const Expr& text) {
    Splitter splitter(scope);
    splitter.split(text);
    return std::move(splitter.pieces);
}

}  // namespace montmort::compile
