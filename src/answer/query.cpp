#include "answer/query.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>

#include "answer/people/spelling.hpp"
#include "answer/scripts/cutter.hpp"
#include "base/error.hpp"
#include "compile/literal.hpp"
#include "syntax/decode.hpp"
#include "syntax/parser.hpp"

namespace montmort::answer {
namespace {

using Kind = Query::Kind;
using syntax::Expr;
using syntax::ExprKind;

std::string string_literal(std::string_view text) {
    std::string literal = "'";
    for (const char c : text)
        literal += c == '\'' || c == '\\' || (c >= 0 && c < ' ') ? fmt::format("\\x{:02x}", c) : std::string(1, c);
    return literal + "'";
}

// A span leaves out the brackets around its node, which a line break or a `:=` inside may need.
std::string source_of(const Expr& expr) {
    const std::string text(expr.span.text());
    return expr.kind == ExprKind::named || text.find('\n') != std::string::npos ? "(" + text + ")" : text;
}

void read_level(Query& query, const Expr& argument) {
    const std::optional<compile::Literal> level = compile::literal_of(argument);
    if (!level || level->kind != compile::Literal::Kind::number || level->number.sign() <= 0 || level->number > 1)
        throw Error(Fault::usage, argument.span, "a quantile needs a number above 0 and at most 1",
                    "write it as quantile(0.9) or quantile(2/3)");
    query.level = level->number;
}

size_t place_in(std::string_view text) {
    size_t place = 0;
    const char* end = text.data() + text.size() - 1;
    const auto [stop, failure] = std::from_chars(text.data() + text.find('[') + 1, end, place);
    if (failure != std::errc() || stop != end || *end != ']')
        throw Error(Fault::usage, fmt::format("`{}` is not one of the printed numbers", text),
                    "the first is printed[0]");
    return place;
}

void read_call(Query& query, const std::string& name) {
    const SourceFile source{question_file, query.text};
    const Expr call = syntax::parse_expression(source);
    if (call.kind != ExprKind::call || call[0].kind != ExprKind::name)
        throw Error(Fault::usage, call.span, "quantities cannot be combined",
                    fmt::format("ask for each with its own --of, or put the whole expression inside {}(...)", name));
    const bool takes_given = query.kind != Kind::count && query.kind != Kind::quantile;
    const size_t count = call.children.size() - 1;
    const bool has_given = takes_given && count == 2 && call[2].kind == ExprKind::keyword && call[2].text == "given";
    const auto is_plain = [](ExprKind kind) {
        return kind != ExprKind::keyword && kind != ExprKind::starred && kind != ExprKind::double_starred;
    };
    if (count != (has_given ? 2 : 1) || !is_plain(call[1].kind)) {
        const bool assigns = count > 0 && call[1].kind == ExprKind::keyword && call[1].text != "given";
        throw Error(Fault::usage, call.span,
                    fmt::format("{} takes one expression{}", name, takes_given ? ", and then perhaps given=" : ""),
                    assigns       ? "compare with `==`"
                    : takes_given ? fmt::format("as in {}(result > 3, given=result > 1)", name)
                                  : "as in count(True) or quantile(0.9)");
    }
    if (query.kind == Kind::quantile) return read_level(query, call[1]);
    query.question = {.value = source_of(call[1]), .given = has_given ? source_of(call[2][0]) : ""};
}

}  // namespace

compile::Question internal_question(std::string value) { return {.value = std::move(value), .internal = true}; }

compile::Question outcome_question(const std::string& word, const std::string& field) {
    const bool is_path = field == "result" || field.starts_with("result[");
    const std::string value = is_path ? field : fmt::format("_field(result, '{}')", field);
    const std::optional<exact::Rational> number = exact::Rational::parse(word);
    return internal_question(
        fmt::format("_prints_as({}, {}, {})", value, string_literal(word), number ? number->str() : "None"));
}

Query parse_query(const std::string& text) {
    static const std::map<std::string, Kind> calls{{"P", Kind::probability},
                                                   {"E", Kind::mean},
                                                   {"Var", Kind::variance},
                                                   {"count", Kind::count},
                                                   {"quantile", Kind::quantile}};
    static const std::map<std::string, Kind> words{
        {"value", Kind::mean},      {"never", Kind::never},   {"mode", Kind::mode},        {"median", Kind::quantile},
        {"opening", Kind::opening}, {"states", Kind::states}, {"distance", Kind::distance}};
    Query query{.text = text, .question = internal_question("result"), .level = exact::Rational(1, 2)};
    if (const auto word = words.find(text); word != words.end()) {
        query.kind = word->second;
        if (query.kind == Kind::never) query.question = internal_question("None");
        return query;
    }
    if (text == "printed" || text.starts_with("printed[")) {
        query.kind = Kind::printed;
        if (text != "printed") query.place = place_in(text);
        return query;
    }
    const size_t bracket = text.find('(');
    const auto call = calls.find(std::string(trimmed(std::string_view(text).substr(0, bracket))));
    try {
        syntax::decode_source(question_file, text);  // refuses what is not text
        if (call != calls.end() && bracket != std::string::npos) {
            query.kind = call->second;
            read_call(query, call->first);
        } else {
            query.kind = Kind::outcome;
            query.question = outcome_question(text);
        }
    } catch (Error& error) {
        error.fault = Fault::usage;
        throw;
    }
    return query;
}

std::vector<Query> checked_queries(const Inquiry& inquiry) {
    std::vector<Query> queries;
    for (const std::string& text : inquiry.request.quantities) queries.push_back(parse_query(text));
    if (inquiry.is_stream && std::ranges::count(queries, Kind::printed, &Query::kind) > 0)
        throw Error(Fault::usage, "a stream prints without end, so it has no `printed`", "yield the number instead");
    // A count of trials may be missing only from a program that is cut.
    const bool may_be_cut = inquiry.model && may_cut(*inquiry.model, inquiry.request);
    for (size_t i = 1; i < queries.size() && !may_be_cut; ++i)
        if (!queries[i].question.internal || !inquiry.model->entry().is_file()) inquiry.program(queries[i].question);
    return queries;
}

}  // namespace montmort::answer
