#include "listing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace montmort::compile {
namespace {

constexpr const char* unary_signs[] = {"-", "+", "~", "not "};
constexpr const char* compare_signs[] = {"<", "<=", ">", ">=", "==", "!="};

class Lister {
public:
    Lister(const Program& program, const Code& code) : program_(program), code_(code) {}

    std::string header() const {
        std::string text = fmt::format("{} {}(", code_.is_generator ? "generator" : "function", code_.name);
        Operand reg = 0;
        const auto add = [&](std::string_view before, std::string_view after) {
            text += fmt::format("{}{}{}{}", reg > 0 ? ", " : "", before, operand(reg), after);
            ++reg;
        };
        for (const Parameter& parameter : code_.parameters) add("", parameter.has_default ? "=" : "");
        if (code_.star_args) add("*", "");
        if (code_.star_kwargs) add("**", "");
        for (uint32_t i = 0; i < code_.captures; ++i) add("cell ", "");
        return text + ")";
    }

    std::string line(const Instruction& in) const {
        const auto assigns = [&](const std::string& value) { return operand(in.a) + " = " + value; };
        const auto infix = [&](std::string_view sign) {
            return fmt::format("{} {} {}", operand(in.b), sign, operand(in.c));
        };
        const auto in_place = [&](const char* sign) { return assigns(infix(sign + std::string(in.flag ? "=" : ""))); };
        const char* condition = in.flag ? "if" : "unless";
        const char* call = in.flag ? "tail " : "";
        switch (in.op) {
        case Op::move: return assigns(operand(in.b));
        case Op::check_bound: return "check " + operand(in.a);
        case Op::load_global: return assigns("global " + program_.globals[in.b]);
        case Op::store_global: return fmt::format("global {} = {}", program_.globals[in.a], operand(in.b));
        case Op::make_cell: return assigns("new cell " + operand(in.b));
        case Op::load_cell: return assigns("cell " + operand(in.b));
        case Op::store_cell: return "cell " + assigns(operand(in.b));
        case Op::unary: return assigns(unary_signs[in.sub] + operand(in.b));
        case Op::add: return in_place("+");
        case Op::subtract: return in_place("-");
        case Op::binary: return in_place(spelling(static_cast<BinaryOp>(in.sub)).data());
        case Op::compare: return assigns(infix(compare_signs[in.sub]));
        case Op::is: return assigns(infix("is"));
        case Op::contains: return assigns(infix("in"));
        case Op::jump: return "jump " + target(in.a);
        case Op::loop: return "loop " + target(in.a);
        case Op::jump_if: return fmt::format("jump {} {} {}", target(in.a), condition, operand(in.b));
        case Op::jump_compare:
            return fmt::format("jump {} {} {}", target(in.a), condition, infix(compare_signs[in.sub]));
        case Op::make_tuple: return assigns("tuple (" + list(in.c) + ")");
        case Op::make_list: return assigns("[" + list(in.c) + "]");
        case Op::make_function: return assigns(fmt::format("function {} [{}]", program_.codes[in.b].name, list(in.c)));
        case Op::append: return fmt::format("append {}, {}", operand(in.a), operand(in.b));
        case Op::get_item:
            return assigns(fmt::format("{}{}[{}]", in.flag ? "touch " : "", operand(in.b), operand(in.c)));
        case Op::set_item: return fmt::format("{}[{}] = {}", operand(in.a), operand(in.b), operand(in.c));
        case Op::set_attribute: return fmt::format("{}.{} = {}", operand(in.a), program_.names[in.c], operand(in.b));
        case Op::get_attribute: return assigns(operand(in.b) + "." + program_.names[in.c]);
        case Op::drain: return assigns("drain " + operand(in.b) + (in.c < 0 ? "" : fmt::format(" up to {}", in.c)));
        case Op::unpack: return fmt::format("{} = unpack {}", list(in.c, in.a), operand(in.b));
        case Op::iterate: return assigns("iterate " + operand(in.b));
        case Op::next: return assigns(fmt::format("next {} else {}", operand(in.b), target(in.c)));
        case Op::yield: return "yield " + operand(in.b);
        case Op::return_from: return assigns("returned by " + operand(in.b));
        case Op::call: return assigns(fmt::format("{}{}({})", call, operand(in.b), list(in.c)));
        case Op::call_method:
            return assigns(fmt::format("{}{}.{}({})", call, operand(in.b), program_.names[program_.lists[in.c].method],
                                       list(in.c)));
        case Op::call_unpacked: return assigns(fmt::format("{}{} unpacking ({})", call, operand(in.b), list(in.c)));
        case Op::return_value: return "return " + operand(in.b);
        case Op::ask: return "ask";
        case Op::exclude: return "exclude";
        case Op::finish: return "finish " + operand(in.b);
        }
        return {};
    }

private:
    std::string target(int32_t at) const { return std::to_string(at - code_.begin); }

    std::string operand(Operand at) const {
        if (at < 0) return constant(program_.constants[~at]);
        const std::string& name = code_.registers[at];
        const bool is_first = std::ranges::find(code_.registers, name) - code_.registers.begin() == at;
        return !name.empty() && is_first ? name : fmt::format("{}%{}", name, at);
    }

    std::string constant(const Constant& constant) const {
        switch (constant.kind) {
        case Constant::Kind::unbound: return "unbound";
        case Constant::Kind::none: return "None";
        case Constant::Kind::boolean: return constant.number.sign() != 0 ? "True" : "False";
        case Constant::Kind::number: return constant.number.str();
        case Constant::Kind::string: return "'" + constant.text + "'";
        case Constant::Kind::native: return constant.text;
        case Constant::Kind::function: return "prelude." + program_.codes[constant.code].name;
        case Constant::Kind::descriptor:
        case Constant::Kind::class_: return "prelude." + constant.text;
        case Constant::Kind::tuple: break;
        }
        return "(" + joined({constant.items}, -1) + (constant.items.size() == 1 ? ",)" : ")");
    }

    std::string list(int32_t index, int32_t star = -1) const { return joined(program_.lists[index], star); }

    std::string joined(const OperandList& list, int32_t star) const {
        std::string text;
        const size_t positional = list.operands.size() - list.keywords.size();
        for (size_t i = 0; i < list.operands.size(); ++i) {
            if (i > 0) text += ", ";
            if (static_cast<int32_t>(i) == star) text += "*";
            if (i >= positional) text += program_.names[list.keywords[i - positional]] + "=";
            text += operand(list.operands[i]);
        }
        return text;
    }

    const Program& program_;
    const Code& code_;
};

}  // namespace

std::string listing(const Program& program, const Code& code) {
    const Lister lister(program, code);
    std::string text = lister.header() + "\n";
    for (uint32_t at = code.begin; at < code.end; ++at)
        text += fmt::format("{:3}  {}\n", at - code.begin, lister.line(program.instructions[at]));
    return text;
}

std::string listing(const Program& program) {
    std::string text;
    for (const Code& code : program.codes) text += (text.empty() ? "" : "\n") + listing(program, code);
    for (const Fallback& fallback : program.fallbacks) text += "fallback " + fallback.name + "\n";
    return text;
}

}  // namespace montmort::compile
