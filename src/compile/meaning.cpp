// How names and imports resolve.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/wording.hpp"
#include "compile/model.hpp"
#include "compile/packages.hpp"
#include "compile/python_names.hpp"
#include "compile/sources.hpp"

namespace montmort::compile {
namespace {

using Kind = Meaning::Kind;

constexpr auto library_modules =
    std::to_array<std::string_view>({"random", "math", "itertools", "fractions", "collections", "functools", "copy",
                                     "heapq", "bisect", "abc", "dataclasses", "enum", "typing", "montmort"});

Meaning refusal(std::string name, std::string cause, std::string advice) {
    return {.kind = Kind::refused, .name = std::move(name), .cause = std::move(cause), .advice = std::move(advice)};
}

bool sees_hidden(const File* user) { return user == nullptr || user->in_prelude; }

bool is_import(const Stmt* stmt) { return stmt->kind == StmtKind::import || stmt->kind == StmtKind::import_from; }

// The import that decides a variable's value wherever it can be read.
const Binding* deciding_import(const Variable& variable) {
    const std::vector<Binding>& bindings = variable.bindings;
    if (bindings.empty() || !std::ranges::all_of(bindings, [](const Binding& b) { return b.import.has_value(); }))
        return nullptr;
    if (std::ranges::all_of(bindings, [&](const Binding& b) { return b.import == bindings[0].import; }))
        return &bindings[0];
    if (!variable.is_global()) return nullptr;
    // As `import random` and `from random import *`: within one run of imports, the last wins.
    const Binding* last = nullptr;
    size_t seen = 0;
    for (const Stmt* stmt : variable.scope->file->statements) {
        if (seen > 0 && !is_import(stmt)) break;
        for (const Binding& binding : bindings) {
            if (binding.statement != stmt) continue;
            last = &binding;
            ++seen;
        }
    }
    return seen == bindings.size() ? last : nullptr;
}

// Whether `from x import *`, with x unknown, may have the last word on a top-level name.
bool may_be_overridden(const File& file, const Variable* variable) {
    if (file.opaque_import == nullptr) return false;
    return variable == nullptr || std::ranges::none_of(variable->bindings, [&](const Binding& binding) {
               return binding.span.begin >= file.opaque_import->span.begin;
           });
}

}  // namespace

bool is_library_module(std::string_view name) { return std::ranges::count(library_modules, name) > 0; }

Meaning Model::meaning(const Scope& scope, const std::string& name) const {
    // Only the compiler writes such a name.
    if (const size_t dot = name.find('.'); dot != std::string::npos)
        return library_member(name.substr(0, dot), name.substr(dot + 1));
    const Variable* variable = scope.find(name);
    const File* file = scope.file;
    if (variable != nullptr && !variable->is_global()) return meaning(*variable);
    if (file != nullptr && name == "__name__" && variable == nullptr)
        return {.kind = Kind::text, .name = file->is_played ? std::string(top_level_entry) : file->name};
    if (file != nullptr && may_be_overridden(*file, variable)) {
        const std::string& module = file->opaque_import->text;
        Meaning refused =
            refusal(module + "." + name,
                    fmt::format("`from {} import *` is not supported, and may change what `{}` means", module, name),
                    "import only the names that you need");
        refused.where = locate(file->opaque_import->span);
        return refused;
    }
    if (variable == nullptr) return builtin(name, file);
    if (file->in_prelude && !variable->bindings[0].import) {
        if (file->name == "methods" || file->name == "operators")
            if (Meaning found = builtin(name, file); found.in_library()) return found;
        return library_member(file->name, name);
    }
    return meaning(*variable);
}

Meaning Model::meaning(const Scope& scope, const Expr& expr) const {
    Meaning found = path(scope, expr);
    if (found.kind != Kind::undefined || expr.kind != ExprKind::attribute) return found;
    const std::string method = method_name(maker_of(scope, expr[0]), expr.text);
    return method.empty() ? found : qualified(method, scope.file);
}

// Of a name and its attributes.
Meaning Model::path(const Scope& scope, const Expr& expr) const {
    if (expr.kind == ExprKind::name) return meaning(scope, expr.text);
    return expr.kind == ExprKind::attribute ? attribute(path(scope, expr[0]), expr.text, scope.file) : Meaning{};
}

Meaning Model::attribute(Meaning base, const std::string& name, const File* user, int depth) const {
    if (base.is_module()) return member(base, name, user, depth);
    if (base.kind != Kind::refused && base.kind != Kind::output && !base.in_library()) return {};
    const bool is_of_ufunc =
        base.in_library() && base.name.starts_with("numpy.") && is_among(name, "accumulate at outer reduce reduceat");
    base.name += "." + name;
    if (is_of_ufunc) return refusal(base.name, fmt::format("`{}` is not supported", base.name), "write it as a loop");
    if (base.kind == Kind::output || is_output_name(base.name, false)) return qualified(base.name, user);
    return base.kind == Kind::refused ? base : Meaning{};
}

// The library's function whose result is all that a variable ever holds. Empty if there is none.
std::string Model::maker_of(const Scope& scope, const Expr& expr) const {
    const Variable* variable = expr.kind == ExprKind::name ? meaning(scope, expr.text).variable : nullptr;
    if (variable == nullptr) return {};
    std::string maker;
    for (const Binding& binding : variable->bindings) {
        const Source source = source_of(binding);
        if (!source.is_whole || source.expr->kind != ExprKind::call) return {};
        const Meaning callee = path(*binding.scope, (*source.expr)[0]);
        if (!callee.in_library() || (!maker.empty() && callee.name != maker)) return {};
        maker = callee.name;
    }
    return maker;
}

// Of a dotted name in one of the library's modules or packages.
Meaning Model::qualified(const std::string& name, const File* user) const {
    const std::string canonical = canonical_name(name);
    if (is_package_module(canonical)) return {.kind = Kind::library_module, .name = canonical};
    if (is_output_name(canonical, true)) return {.kind = Kind::output, .name = canonical};
    const size_t dot = canonical.rfind('.');
    const std::string module = canonical.substr(0, dot), word = canonical.substr(dot + 1);
    if (!word.starts_with('_') || sees_hidden(user))
        if (Meaning found = library_member(module, word); found.in_library()) return found;
    const std::vector<std::string> names = public_names(module), real = starred_names(module);
    std::string advice(instead_of_member(canonical));
    if (!advice.empty() || is_in_python(module, word) || std::ranges::count(real, word) > 0 || names.empty()) {
        if (advice.empty() && !names.empty()) advice = fmt::format("`{}` offers {}", module, listed(names, 150));
        return refusal(canonical, fmt::format("`{}` is not supported", canonical), advice);
    }
    advice = did_you_mean(word, names);
    if (advice.empty()) advice = "it has " + listed(names, 150);
    return refusal(canonical, fmt::format("the module `{}` has no `{}`", module, word), advice);
}

Meaning Model::meaning(const Variable& variable, int depth) const {
    if (const Binding* binding = deciding_import(variable)) {
        Meaning found = imported(*binding->import, variable.scope->file, depth);
        if (found.kind == Kind::refused && !found.where &&
            module_named(binding->import->module, variable.scope->file).is_module())
            found.where = locate(binding->span);
        if (found.kind != Kind::variable) return found;
    }
    return {.kind = Kind::variable, .variable = &variable};
}

Meaning Model::imported(const Import& import, const File* user, int depth) const {
    Meaning module = module_named(import.module, user);
    return import.member.empty() ? module : attribute(std::move(module), import.member, user, depth + 1);
}

Meaning Model::module_named(const std::string& name, const File* user) const {
    if (is_library_module(name) || sees_hidden(user)) return {.kind = Kind::library_module, .name = name};
    if (const auto found = files_.find(name); found != files_.end()) {
        if (const Error* error = std::get_if<Error>(&found->second)) {
            Meaning refused = refusal(name, error->message, error->advice);
            refused.where = error->where;
            return refused;
        }
        if (const File* file = std::get<0>(found->second).get())
            return {.kind = Kind::model_module, .name = name, .file = file};
    }
    if (is_package_module(canonical_name(name)) || is_output_name(name, true)) return qualified(name, user);
    std::vector<std::string> modules(library_modules.begin(), library_modules.end());
    modules.insert(modules.end(), {"numpy", "statistics"});
    std::string advice = did_you_mean(name, modules);
    if (advice.empty()) advice = fmt::format("a model may use {}, and files in its own folder", listed(modules, 60));
    return refusal(name, fmt::format("the module `{}` is not supported", name), advice);
}

Meaning Model::member(const Meaning& module, const std::string& name, const File* user, int depth) const {
    const std::string dotted = module.name + "." + name;
    if (module.kind != Kind::model_module) return qualified(dotted, user);
    if (depth > 100)
        return refusal(dotted, fmt::format("ImportError: `{}` is imported in a circle", name),
                       "define it in one of the files");
    const Variable* variable = module.file->scopes.top().find(name);
    if (may_be_overridden(*module.file, variable)) return meaning(module.file->scopes.top(), name);
    if (variable != nullptr) return meaning(*variable, depth);
    std::vector<std::string> names;
    for (const auto& [known, unused] : module.file->scopes.top().variables) names.push_back(known);
    std::string advice = did_you_mean(name, names);
    if (advice.empty() && !names.empty()) advice = "it has " + listed(names, 60);
    return refusal(dotted, fmt::format("the module `{}` has no `{}`", module.name, name), advice);
}

Meaning Model::builtin(const std::string& name, const File* user) const {
    if (!name.starts_with('_') || sees_hidden(user))
        if (Meaning found = library_member("builtins", name); found.in_library()) return found;
    if (user == nullptr && name.starts_with('_'))
        for (const auto& [module, text] : prelude_texts_) {
            if (text.find("\ndef " + name + "(") == std::string_view::npos) continue;  // to parse them all is slow
            if (Meaning found = prelude_function(module, name); found.in_library()) return found;
        }
    if (is_exception(name))
        return refusal("builtins." + name, fmt::format("`{}` is supported only directly after `raise`", name),
                       "exceptions are not values: an exception in any play is an error");
    if (is_in_python("builtins", name))
        return refusal("builtins." + name, fmt::format("the built-in `{}` is not supported", name),
                       std::string(instead_of_builtin(name)));
    return {};
}

Meaning Model::library_member(const std::string& module, const std::string& name) const {
    std::string dotted = module + "." + name;
    if (natives_.contains(dotted)) return {.kind = Kind::native, .name = std::move(dotted)};
    return prelude_function(module, name);
}

Meaning Model::prelude_function(const std::string& module, const std::string& name) const {
    const File* file = prelude(module);
    const Variable* variable = file != nullptr ? file->scopes.top().find(name) : nullptr;
    if (variable == nullptr || !is_definition(*variable->bindings.back().statement)) return {};
    return {.kind = Kind::prelude,
            .name = module + "." + name,
            .file = file,
            .definition = variable->bindings.back().statement};
}

bool Model::is_constant(const std::string& native) const {
    const auto found = natives_.find(native);
    return found != natives_.end() && found->second;
}

std::vector<std::string> Model::public_names(const std::string& library_module) const {
    std::set<std::string> names;
    const std::string prefix = library_module + ".";
    for (auto it = natives_.lower_bound(prefix); it != natives_.end() && it->first.starts_with(prefix); ++it)
        names.insert(it->first.substr(prefix.size()));
    if (const File* file = prelude(library_module))
        for (const Stmt* stmt : file->statements)
            if (is_definition(*stmt)) names.insert(stmt->text);
    std::erase_if(names, [](const std::string& name) { return name.starts_with('_'); });
    return {names.begin(), names.end()};
}

Error Model::name_error(const Scope& scope, const Expr& name) const {
    const std::string& word = name.text;
    if (scope.file != nullptr && scope.file->scopes.guarded().variables.contains(word))
        return {Fault::model, name.span,
                fmt::format("`{}` is bound only under `if __name__ == \"__main__\"`, which is not run", word),
                "bind it outside that block, or make it a parameter"};
    std::vector<std::string> candidates;
    for (const Scope* around = &scope; around != nullptr; around = around->parent)
        for (const auto& [known, variable] : around->variables) candidates.push_back(known);
    for (std::string& known : public_names("builtins")) candidates.push_back(std::move(known));
    candidates.insert(candidates.end(), {"True", "False", "None"});
    std::string advice = did_you_mean(word, candidates);
    const auto offering = std::ranges::find_if(library_modules, [&](std::string_view module) {
        return !word.starts_with('_') && library_member(std::string(module), word).in_library();
    });
    const auto suggest = [&](const std::string& line) {
        advice = fmt::format("{}add `{}`", advice.empty() ? "" : advice + " Or ", line);
    };
    if (is_library_module(word) && offering != library_modules.end())
        suggest(fmt::format("import {0}` or `from {0} import {0}", word));
    else if (is_library_module(word) || is_package_module(word))
        suggest("import " + word);
    else if (offering != library_modules.end())
        suggest(fmt::format("from {} import {}", *offering, word));
    else if (word == "np")
        suggest("import numpy as np");
    return {Fault::model, name.span, fmt::format("NameError: name `{}` is not defined", word), advice};
}

}  // namespace montmort::compile
