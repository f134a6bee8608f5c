#include "answer/people/selection.hpp"
#include "answer/people/legend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "answer/people/spelling.hpp"
#include "base/wording.hpp"
#include "compile/scope.hpp"
#include "machine/strategy/scene_condition.hpp"
#include "syntax/parser.hpp"

namespace montmort::answer {
namespace {

using machine::SceneCondition;

std::set<std::string> names_in(const std::string& condition, const std::string& option) {
    const SourceFile file{option, condition};
    std::set<std::string> names;
    try {
        compile::for_each_name(syntax::parse_expression(file),
                               [&](const syntax::Expr& name) { names.insert(name.text); });
    } catch (Error& error) {
        error.fault = Fault::usage;
        error.advice = "a condition is a Python expression, such as `pot > 10 and turn == A`";
        throw;
    }
    return names;
}

// A condition is given a shuffled list in sorted order, which is right for all that does not depend on the order.
void refuse_peeking(const std::string& condition, const std::string& option, const Atlas& atlas) {
    const SourceFile file{option, condition};
    compile::for_each_name(syntax::parse_expression(file), [&](const syntax::Expr& name) {
        if (!trimmed(std::string_view(condition).substr(name.span.end)).starts_with('[')) return;
        const auto is_shuffled = [&](uint32_t value) { return atlas.values().is_shuffled(value); };
        for (const Place& place : atlas.places())
            if (const Column* column = place.find(name.text);
                column && std::ranges::any_of(column->values, is_shuffled))
                throw Error(Fault::usage,
                            fmt::format("`{}` is shuffled, and a chooser does not know its order", name.text),
                            fmt::format("ask what it holds, as with `{0}.count(x)` or `sorted({0})[0]`", name.text));
    });
}

class Sieve {
public:
    Sieve(const std::string& condition, std::set<std::string> names, const Atlas& atlas, Inquiry& inquiry)
        : atlas_(atlas), monitor_(inquiry.monitor), variables_(std::move(names)) {
        std::erase_if(variables_, [&](const std::string& name) {
            return std::ranges::none_of(atlas.places(),
                                        [&](const Place& place) { return place.find(name) != nullptr; });
        });
        program_ = inquiry.program(SceneCondition::question(condition, variables_.contains("result")));
    }

    Selection sift(const Selection& selection, bool names_players) {
        const std::vector<machine::Player>& players = atlas_.values().players();
        SceneCondition condition(program_, players, monitor_);
        Selection kept(selection.size());
        for (size_t index = 0; index < selection.size(); ++index) {
            const Place& place = atlas_.places()[index];
            if (std::ranges::any_of(variables_, [&](const std::string& name) { return place.find(name) == nullptr; }))
                continue;
            std::vector<SceneCondition::Binding> bindings;
            for (const Column& column : place.variables) bindings.push_back({column.name, machine::Value::none()});
            for (size_t i = 0; names_players && i < players.size(); ++i)
                bindings.push_back({players[i].name, machine::Value::immediate(machine::Type::player, i)});
            for (const uint32_t row : selection[index]) {
                if (row % 256 == 0) monitor_.poll();
                for (size_t i = 0; i < place.variables.size(); ++i)
                    bindings[i].value = atlas_.values().value(place.variables[i].value(row));
                if (condition.holds(bindings)) kept[index].push_back(row);
            }
        }
        return kept;
    }

private:
    const Atlas& atlas_;
    Monitor& monitor_;
    std::set<std::string> variables_;  // that the condition names
    std::shared_ptr<const compile::Program> program_;
};

// The machine takes the condition for a quantity.
void reword(Error& error, const std::string& option) {
    if (error.is_in_question()) error.where->file = option;
    constexpr std::string_view opening = "a quantity may use result, ";
    if (error.advice.starts_with(opening)) error.advice.replace(0, opening.size(), "a condition may use ");
}

}  // namespace

Selection every_state(const Atlas& atlas) {
    Selection selection;
    for (const Place& place : atlas.places()) {
        std::vector<uint32_t>& rows = selection.emplace_back(place.nodes.size());
        std::iota(rows.begin(), rows.end(), 0);
    }
    return selection;
}

void check_condition(const std::string& condition) { names_in(condition, "--where"); }

void keep_where(Selection& selection, const std::string& condition, const std::string& option, const Atlas& atlas,
                SolvedGame& game) {
    if (game.legend() != nullptr) {
        const auto holds = game.legend()->condition(condition, option);
        for (size_t place = 0; place < selection.size(); ++place)
            std::erase_if(selection[place], [&](uint32_t row) { return !holds(atlas.places()[place].nodes[row]); });
        return;
    }
    try {
        Sieve sieve(condition, names_in(condition, option), atlas, game.inquiry());
        refuse_peeking(condition, option, atlas);
        try {
            selection = sieve.sift(selection, false);
        } catch (const Error& error) {
            // Tables give a player's own name, which need not be its name in the model.
            if (!error.message.starts_with("NameError")) throw;
            selection = sieve.sift(selection, true);
        }
    } catch (Error& error) {
        reword(error, option);
        throw;
    }
}

Selection states_where(const std::string& where, const Atlas& atlas, SolvedGame& game) {
    Selection selection = every_state(atlas);
    if (where.empty()) return selection;
    keep_where(selection, where, "--where", atlas, game);
    if (std::ranges::all_of(selection, &std::vector<uint32_t>::empty))
        game.inquiry().warn("the condition holds at no choice that a play can reach");
    return selection;
}

}  // namespace montmort::answer
