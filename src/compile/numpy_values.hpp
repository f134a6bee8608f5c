#pragma once

#include <set>

#include "compile/model.hpp"

namespace montmort::compile {

// Which expressions may give something of numpy's. To the machine an item of an array is a plain number or bool, so the
// few operations in which numpy's own differ are refused where they may meet one. It errs towards saying yes.
class NumpyValues {
public:
    explicit NumpyValues(const Model& model);

    bool are_in_use() const { return are_in_use_; }
    bool have_escaped() const { return have_escaped_; }
    bool may_reach_library() const { return have_escaped_ || are_passed_; }
    // For code in one of the model's files.
    bool may_be(const Scope& scope, const Expr& expr) const;

private:
    bool is_counter(const Binding& binding) const;
    bool may_give(const Scope& scope, const Expr& call) const;
    bool any_part_may_be(const Scope& scope, const Expr& expr) const;
    void follow(const Scope& scope, const Stmt& stmt);
    void follow(const Scope& scope, const Expr& expr);
    void bind(const Scope& scope, const Expr& target);

    const Model& model_;
    std::set<const Variable*> variables_;  // a function's stands for what it returns
    bool are_in_use_ = false;
    bool have_escaped_ = false;  // into an argument, a container or an attribute
    bool are_passed_ = false;    // to one of Python's functions that keeps no hold on them
};

}  // namespace montmort::compile
