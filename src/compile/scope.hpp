#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/error.hpp"
#include "compile/phrases.hpp"

// Which variable each name refers to, by Python's rules.
namespace montmort::compile {

struct File;
struct Scope;

// `import module`, or `from module import member`.
struct Import {
    std::string module;
    std::string member;

    bool operator==(const Import&) const = default;
};

// The name that an alias of an import statement binds, and to what.
std::pair<std::string, Import> import_of(const Stmt& statement, const Expr& alias);

// A place that assigns or deletes a variable.
struct Binding {
    Span span;
    const Stmt* statement = nullptr;  // the innermost; null for a parameter, and in a question
    const Scope* scope = nullptr;     // where it is written
    std::optional<Import> import;
};

struct Variable {
    std::string name;
    const Scope* scope = nullptr;
    std::vector<Binding> bindings;
    std::vector<Span> walruses;  // its `:=` targets, in source order
    bool captured = false;       // by a function or a generator expression, so it lives in a cell
    bool deleted = false;

    bool is_global() const;
};

struct Scope {
    // A comprehension or a class's body runs in the frame around it; a generator expression has its own.
    enum class Kind : uint8_t { file, function, generator, comprehension, class_body, question };

    Kind kind = Kind::file;
    Scope* parent = nullptr;
    const File* file = nullptr;
    const Stmt* definition = nullptr;  // of a def or a class
    std::map<std::string, Variable, std::less<>> variables;
    std::set<std::string, std::less<>> globals;  // declared so
    std::vector<const Variable*> captures;
    bool yields = false;
    std::optional<Error> fault;  // a SyntaxError, which counts only if this code is reachable

    // Null for a built-in or an undefined name.
    const Variable* find(std::string_view name) const;
    // The nearest scope that is not a comprehension.
    const Scope& frame() const;
    // The body of the innermost class that this is in, or null.
    const Scope* enclosing_class() const;
    // Whether this is a class's body, and binds the name only later. It is then the top level's: `SIDES = SIDES`.
    bool is_yet_to_bind(const Expr& name) const;
    // The attribute that `x.name` means here: `__hp` in the class `Ogre` is `_Ogre__hp`.
    std::string mangled(const std::string& name) const;
};

// The scopes of one file or one question. The tree must outlive it.
class Scopes {
public:
    // `guarded` are the statements under `if __name__ == "__main__"`, whose names are kept apart.
    Scopes(const File& file, const std::vector<const Stmt*>& statements, const std::vector<const Stmt*>& guarded);
    // With `reads_fields`, a free name needs `result`. `file` may be null.
    Scopes(const File* file, const Expr& question, bool reads_fields);
    Scopes(const Scopes&) = delete;
    Scopes& operator=(const Scopes&) = delete;

    Scope& top() { return scopes_.front(); }
    const Scope& top() const { return scopes_.front(); }
    const Scope& guarded() const { return scopes_[1]; }

    // Of a lambda, a comprehension or a generator expression; of a def or a class.
    const Scope& of(const Expr& expr) const { return *by_node_.at(&expr); }
    const Scope& of(const Stmt& stmt) const { return *by_node_.at(&stmt); }

private:
    class Builder;

    std::deque<Scope> scopes_;
    std::unordered_map<const void*, const Scope*> by_node_;
};

}  // namespace montmort::compile
