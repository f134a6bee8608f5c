#include "compile/compile.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/emit/function.hpp"
#include "compile/top_level/mentions.hpp"
#include "syntax/parser.hpp"

namespace montmort::compile {
namespace {

struct ParsedText {
    ParsedText(const std::string& text, const File* file)
        : source{question_file, text}, expr(syntax::parse_expression(source)), scopes(file, expr, file != nullptr) {}

    SourceFile source;
    Expr expr;
    Scopes scopes;
};

// The keys that every `return` of the entry writes out. A question that names one needs no top-level variable of that
// name, which a script may well compute in ways that cannot run.
std::set<std::string> certain_fields(const Model& model) {
    const Stmt* definition = model.entry().definition;
    if (definition == nullptr || model.entry().yields()) return {};
    const Scope& top = model.entry().file->scopes.top();
    for (size_t i = 2; i < definition->exprs.size(); ++i) {
        const Expr& decorator = (*definition)[i];
        if (!model.meaning(top, decorator.kind == ExprKind::call ? decorator[0] : decorator).in_library()) return {};
    }
    std::vector<const Expr*> returned;
    add_returns(definition->body, returned);
    std::set<std::string> common;
    for (const Expr* value : returned) {
        const bool calls_dict =
            value->kind == ExprKind::call && model.meaning(*model.entry().scope, (*value)[0]).is("builtins.dict");
        std::set<std::string> keys;
        for (const Expr& entry : value->children) {
            const bool is_pair = value->kind == ExprKind::dict && entry.kind == ExprKind::pair;
            if (is_pair && entry[0].kind == ExprKind::string) keys.insert(entry[0].text);
            if (calls_dict && entry.kind == ExprKind::keyword) keys.insert(entry.text);
        }
        if (value != returned[0]) std::erase_if(keys, [&](const std::string& key) { return !common.contains(key); });
        common = std::move(keys);
    }
    return common;
}

class Compilation {
public:
    Compilation(const Model& model, Settings settings) : model_(model), linker_(model, std::move(settings)) {
        linker_.fields = certain_fields(model);
    }

    Program run(const Question& question) {
        const Entry& entry = model_.entry();
        if (entry.parity != nullptr && !entry.yields())
            refuse(entry.parity->span, fmt::format("@parity is for a stream, and `{}` does not yield", entry.name),
                   "loop for ever, and yield a priority in each round");
        if (entry.yields() && !question.rows.empty())
            throw Error(Fault::limit, "the rows of a stream's table cannot be solved together");
        const File* asker = question.internal ? nullptr : &model_.main();
        const FunctionCompiler::Text value = parse(question.value, asker);
        FunctionCompiler::Text given;
        FunctionCompiler::Text stand_in;
        if (!question.given.empty()) given = parse(question.given, question.watch ? nullptr : &model_.main());
        if (question.stand_in.empty()) {
            use_entry();
        } else {
            stand_in = parse(question.stand_in, nullptr);
            use_endless(*stand_in.expr);
        }
        linker_.program.cuts = question.cuts;
        linker_.program.may_be_given_numpys = linker_.numpy_values.may_reach_library();
        linker_.watch = question.watch;
        if (question.watch) linker_.watched = &model_.script().prints.at(question.watch->print);
        linker_.plan = plan_top_level(model_, linker_.settings, used_, statements_for(question));
        if (entry.is_file()) keep_in_registers();
        linker_.program.codes.emplace_back();
        const Scopes& scopes = model_.main().scopes;
        Code play = FunctionCompiler(linker_, scopes, scopes.top()).play(stand_in, given, value, question);
        linker_.program.codes[0] = std::move(play);
        return linker_.finish();
    }

private:
    FunctionCompiler::Text parse(const std::string& text, const File* asker) {
        const auto parsed = std::make_shared<const ParsedText>(text, asker);
        linker_.program.sources.push_back(parsed);
        if (asker != nullptr) use_names(parsed->expr, parsed->scopes, parsed->scopes.top());
        return {&parsed->expr, &parsed->scopes};
    }

    // Of a top level that is played, those that run whatever variables are asked for.
    std::set<const Stmt*> statements_for(const Question& question) const {
        if (!model_.entry().is_file()) return {};
        const Script& script = model_.script();
        std::set<const Stmt*> wanted = script.exiting;
        if (const Print* print = linker_.watched)
            wanted.insert(print->statements.begin(), print->statements.end());
        else if (question.internal)
            wanted.insert(script.drawing.begin(), script.drawing.end());
        return wanted;
    }

    // A register leaves the state once it is dead, and a global never does.
    void keep_in_registers() {
        const std::set<const Variable*> shared = shared_variables(model_);
        for (const auto& [name, variable] : model_.main().scopes.top().variables)
            if (!shared.contains(&variable) && !captured_.contains(&variable)) linker_.in_registers.insert(&variable);
    }

    void use_entry() {
        if (model_.entry().is_file()) return;
        used_.insert(model_.entry().variable);
        const std::vector<const Expr*> parameters = named_parameters(model_.entry());
        const size_t passed = positional_only_count(model_.entry(), linker_.settings);
        for (size_t i = 0; i < parameters.size(); ++i)
            if (i < passed || linker_.settings.is_passed(parameters[i]->text)) keep_default(*parameters[i]);
    }

    void use_endless(const Expr& stand_in) {
        const Entry& entry = model_.entry();
        bool is_named = false;
        for_each_name(stand_in, [&](const Expr& name) { is_named |= name.text == "_endless"; });
        if (!is_named || entry.endless == nullptr) return;
        linker_.kept_defaults["@endless"] = linker_.hidden_global("endless");
        Mentions mentions = mentions_of(model_, *entry.file, *entry.endless);
        used_.merge(mentions.now);
        used_.merge(mentions.later);
    }

    void keep_default(const Expr& parameter) {
        const std::string& name = parameter.text;
        if (linker_.settings.parameters.contains(name) || linker_.kept_defaults.contains(name)) return;
        if (!parameter[0].present() || literal_of(parameter[0])) return;
        linker_.kept_defaults[name] = linker_.hidden_global(name);
        used_.insert(model_.entry().variable);
    }

    // Notes what the free names of a user's question may need.
    void use_names(const Expr& expr, const Scopes& scopes, const Scope& scope) {
        const Expr* root = &expr;
        while (root->kind == ExprKind::attribute) root = &(*root)[0];
        const Variable* own = root->kind == ExprKind::name ? scope.find(root->text) : nullptr;
        if (root->kind == ExprKind::name && own == nullptr) use(expr, root->text, scope);
        if (own != nullptr && own->scope == &scopes.top() &&
            (model_.entry().is_file() || model_.entry().returns_nothing))
            use(*root, root->text, scope);
        if (expr.kind == ExprKind::lambda) {
            for (const Expr& parameter : expr[0].children) use_names(parameter[0], scopes, scope);
            return use_names(expr[1], scopes, scopes.of(expr));
        }
        if (is_comprehension(expr)) use_names(expr[1][1], scopes, scope);
        for (const Expr& child : expr.children)
            use_names(child, scopes, is_comprehension(expr) ? scopes.of(expr) : scope);
    }

    void use(const Expr& dotted, const std::string& name, const Scope& scope) {
        if (linker_.fields.contains(name)) return;
        for (const Expr* parameter : named_parameters(model_.entry()))
            if (parameter->text == name) return keep_default(*parameter);
        const Meaning meaning = model_.meaning(model_.main().scopes.top(), dotted);
        const Variable* local = model_.entry().returns_nothing ? model_.entry().scope->find(name) : nullptr;
        if (local != nullptr && local->scope == model_.entry().scope) {
            if (linker_.asked.insert(local).second) linker_.kept_locals[local] = linker_.hidden_global(name);
        } else if (meaning.kind == Meaning::Kind::variable) {
            used_.insert(meaning.variable);
            linker_.asked.insert(meaning.variable);
            if (scope.frame().kind != Scope::Kind::question) captured_.insert(meaning.variable);
        }
    }

    const Model& model_;
    Linker linker_;
    std::set<const Variable*> used_;
    std::set<const Variable*> captured_;  // by a function in the question
};

}  // namespace

Program compile(const std::shared_ptr<const Model>& model, const std::vector<Setting>& settings,
                const Question& question) {
    try {
        Settings checked = check_settings(*model, settings);
        add_families(*model, question, checked);
        Program program = Compilation(*model, std::move(checked)).run(question);
        program.sources.push_back(model);
        program.reductions = question.reductions;
        return program;
    } catch (Error& error) {
        if (error.is_in_question()) error.fault = Fault::usage;
        throw;
    }
}

}  // namespace montmort::compile
