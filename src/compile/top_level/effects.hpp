#pragma once

#include <map>
#include <set>
#include <vector>

#include "compile/top_level/mentions.hpp"

namespace montmort::compile {

// What each of a model's top-level statements may do, through aliases and the functions that it calls. It errs towards
// saying that a statement changes something.
class Effects {
public:
    struct Statement {
        Mentions mentions;
        std::set<const Variable*> reads;  // while it runs
        bool calls_entry = false;
        bool changes_anything = false;
        bool observes = false;
        bool may_draw = false;
    };

    // `containers` are constants that are set to a list, set or dict, whatever their assignments say.
    Effects(const Model& model, const std::vector<const Variable*>& containers);

    // Positions are those of Model::statements.
    const Statement& operator[](size_t position) const { return statements_[position]; }

    // The statements that bind a variable; and those that also may change its value. In order.
    const std::vector<size_t>& binders(const Variable& variable) const;
    const std::vector<size_t>& writers(const Variable& variable) const;

private:
    std::vector<Statement> statements_;
    std::map<const Variable*, std::vector<size_t>> binders_;
    std::map<const Variable*, std::vector<size_t>> writers_;
    std::vector<size_t> none_;
};

}  // namespace montmort::compile
