#include "compile/bounds/bounds.hpp"

#include <algorithm>

#include "compile/bounds/inference.hpp"
#include "compile/bounds/passes.hpp"
#include "syntax/parser.hpp"

namespace montmort::compile {
namespace {

bool binds_a_name(const Expr& expr) {
    return expr.kind == ExprKind::named || std::ranges::any_of(expr.children, binds_a_name);
}

Extent scores_of(const Shape& shape) {
    Extent extent{0, 0};
    if (shape.number) extent = hull(extent, *shape.number);
    if (shape.player) extent = hull(extent, {-1, 1});
    return shape.anything ? Extent() : extent;
}

}  // namespace

Bounds bound_score(const Model& model, const std::vector<Setting>& settings, const std::string& expression) {
    const SourceFile source{question_file, expression};
    const Expr question = syntax::parse_expression(source);
    if (binds_a_name(question)) return {};
    Inference inference(model, check_settings(model, settings));
    const Shape shape = inference.of_question(question);
    const Extent extent = shape.fields.empty() ? scores_of(shape) : hull(scores_of(shape), scores_of(shape.fields[0]));
    return {extent.low, extent.high, inference.unbounded_variable(),
            shape.literal_text || (!shape.fields.empty() && shape.fields[0].literal_text)};
}

Bounds bound_question(const Model& model, const std::vector<Setting>& settings, const Question& question) {
    const bool is_of_pass = question.cuts != nullptr && question.cuts->goal.kind != Cuts::Goal::Kind::question;
    if (!is_of_pass && !question.watch) return bound_score(model, settings, question.value);
    Inference inference(model, check_settings(model, settings));
    Extent extent;
    if (is_of_pass) {
        extent = added_by_pass(model, inference, *question.cuts);
    } else if (const Watch& watch = *question.watch; watch.kind == Watch::Kind::visits) {
        extent = {0, watch.visit};
    } else if (question.value.find('[') == std::string::npos) {
        const Print& print = model.script().prints[watch.print];
        extent = scores_of(inference.of_expression(*print.pieces[watch.piece].value, print.scope));
    }
    return {extent.low, extent.high, inference.unbounded_variable()};
}

}  // namespace montmort::compile
