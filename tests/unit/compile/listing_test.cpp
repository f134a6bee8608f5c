// The shape of the bytecode, where speed or the size of a state depends on it.
#include "listing.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "compile/liveness.hpp"
#include "models.hpp"

namespace montmort::compile {
namespace {

Program compiled(const std::string& text, const std::vector<Setting>& settings = {}) {
    return compile(model_of(text), settings, {});
}

const Code& entry_of(const Program& program) {
    return program.codes.at(std::ranges::find(program.codes, "game", &Code::name) - program.codes.begin());
}

std::string entry_listing(const std::string& text) {
    const Program program = compiled(text);
    return listing(program, entry_of(program));
}

testing::AssertionResult has(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos) << "`" << part << "` in\n" << text;
}

TEST(Listing, ArithmeticReadsVariablesAndConstantsInPlace) {
    EXPECT_EQ(entry_listing("def game(a=1, b=2):\n c = a * 3\n c -= b\n return c"),
              "function game(a=, b=)\n"
              "  0  c = a * 3\n"
              "  1  c = c -= b\n"
              "  2  return c\n");
}

TEST(Listing, AComparisonAndItsJumpAreOneInstruction) {
    const std::string text = entry_listing("def game(n=3):\n while n > 0: n -= 1\n return n");
    EXPECT_TRUE(has(text, " unless n > 0\n"));
    EXPECT_TRUE(has(text, " loop "));
}

TEST(Listing, AnImportedFunctionIsAConstant) {
    EXPECT_TRUE(has(entry_listing("def game():\n die = randint(1, 6)\n return -die"), "die = random.randint(1, 6)\n"));
}

TEST(Listing, OnlyACallWhoseResultIsReturnedDropsItsFrame) {
    EXPECT_TRUE(has(entry_listing("def game(): return game()"), "tail "));
    EXPECT_FALSE(has(entry_listing("def game(): return game() + 1"), "tail "));
}

TEST(Listing, AVariableIsCheckedOnlyWhereItMayBeUnbound) {
    EXPECT_TRUE(has(entry_listing("def game(a=1):\n if a: b = 1\n return b"), "check b\n"));
    EXPECT_FALSE(has(entry_listing("def game(a=1):\n if a: b = 1\n else: b = 2\n return b"), "check"));
}

TEST(Listing, TheTopLevelKeepsOnlyWhatTheEntryNeeds) {
    const std::string text = "USED = 111\nUNUSED = 222\ndef game(): return USED\nprint(game(), 333)";
    const std::string plain = listing(compiled(text));
    EXPECT_TRUE(has(plain, "111"));
    EXPECT_FALSE(has(plain, "222"));
    EXPECT_FALSE(has(plain, "333"));

    const std::string set = listing(compiled(text, {{"USED", "0.25"}}));
    EXPECT_TRUE(has(set, "1/4"));
    EXPECT_FALSE(has(set, "111"));
}

TEST(Liveness, ADrawKeepsOnlyWhatMayStillBeRead) {
    const Program program = compiled(
        "def game(spent=1, later=2, overwritten=3, printed=4, next_round=5):\n"
        " total = spent\n"
        " while total < next_round:\n"
        "  overwritten = randint(1, 6)\n"
        "  total += overwritten\n"
        "  print(printed)\n"
        " return later");
    const Code& code = entry_of(program);
    uint32_t draw = code.begin;
    while (program.instructions.at(draw).op != Op::call) ++draw;
    std::vector<std::string> live;
    for (const uint32_t reg : Liveness(program, code).before(draw)) live.push_back(code.registers[reg]);
    EXPECT_EQ(live, (std::vector<std::string>{"later", "next_round", "total"}));
}

}  // namespace
}  // namespace montmort::compile
