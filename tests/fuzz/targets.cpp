#include "fuzz/targets.hpp"

#include <zlib.h>

#include <algorithm>
#include <stdexcept>

#include "analysis/moves/normal_form.hpp"
#include "base/text.hpp"
#include "rules/eval/interpreter.hpp"
#include "rules/eval/setup.hpp"
#include "rules/input/inputs.hpp"
#include "rules/lang/rules.hpp"
#include "solve/heap/checkpoint.hpp"
#include "solve/heap/heap_table.hpp"

#include "support/scratch.hpp"
#include "verify/verify.hpp"

namespace whowins::fuzz {
namespace {

using namespace tools;

constexpr int kMovesPlayed = 30;
constexpr i64 kLongestReadBack = 2000;

constexpr const char* kInputs = R"(
param n: int
param on: bool
param text: str
param xs: list
param pool: set
param heaps: bag
param words: list[str]
param grid: list[list]
param cells: list[list[str]]
param flags: list[list[bool]]
param sets: list[set]
param pair: tuple[int, str]
param edges: list[tuple[int, int]]
param deep: list[tuple[list[bool], tuple[bag, str]]]
def twice(x) = x + x
move m if turn == 0: win)";

constexpr const char* kOfficers = R"(
state n: int
move take(left in 0..n-2): split left, n - 1 - left)";

void need(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error(what);
}

// Any input may ask for endless work, so that is cut short.
bool is_taken(FunctionRef<void(Meter&)> work) {
    Budget budget({.seconds = 0.5, .bytes = u64{64} << 20, .threads = 1});
    Meter meter(budget);
    try {
        work(meter);
        return true;
    } catch (const Error& error) {
        const std::optional<Place>& place = error.place();
        need(*error.what() != 0 && (!place || (place->line > 0 && place->column > 0)),
             error.report());
        return false;
    }
}

// A few moves, each from the position after the one before.
void play_from(const Program& program, const std::vector<std::string>& words, Meter& meter) {
    // A fuzzer must not read the files of this machine.
    if (std::ranges::any_of(words,
                            [](const std::string& word) { return word.find('@') != word.npos; }))
        return;
    Setup setup(program, meter);
    for (const FixedInput& given : read_inputs(program, words, false, meter.budget()).fixed)
        setup.set(given.input, given.value);
    if (const Setting* broken = setup.settle([](const ExprPtr&) { return false; }))
        setup.refuse(*broken);
    Interpreter interpreter(program, setup.constants(), meter);
    Position position = setup.start();
    for (int left = kMovesPlayed; left > 0 && interpreter.ending(position) == Result::Continue;
         --left) {
        Position next = position;
        interpreter.each_move(position, [&](const Step& step) {
            if (!step.parts.empty()) next = step.parts.back();
            return --left % 4 != 0;
        });
        if (next == position) break;
        position = next;
    }
}

std::string as_windows_saves(std::string_view text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
}

bool is_plain_utf8(std::string_view bytes) {
    return bytes.find_first_of(std::string_view("\r\0\xFE\xFF", 4)) == std::string_view::npos;
}

const Program& inputs_program() {
    static const Program program = read_rules("inputs", kInputs);
    return program;
}

std::optional<FixedInput> given_by(const std::string& word) {
    std::optional<FixedInput> given;
    is_taken([&](Meter& meter) {
        const Inputs inputs = read_inputs(inputs_program(), {word}, true, meter.budget());
        if (!inputs.fixed.empty() && inputs.fixed[0].input != nullptr) given = inputs.fixed[0];
    });
    return given;
}

// Takes the first line off.
std::string take_name(std::string_view& bytes) {
    const std::string name(bytes.substr(0, bytes.find('\n')));
    bytes.remove_prefix(std::min(name.size() + 1, bytes.size()));
    return name == "claim" || inputs_program().find_input(name) != nullptr ? name : "xs";
}

const testing::Scratch& folder() {
    static const testing::Scratch scratch;
    return scratch;
}

}  // namespace

bool rules(std::string_view bytes) {
    std::optional<Program> program;
    const bool taken = is_taken([&](Meter&) { program = read_rules("fuzz", bytes); });
    if (is_plain_utf8(bytes)) {
        need(taken == is_taken([&](Meter&) { read_rules("fuzz", as_windows_saves(bytes)); }),
             "a byte order mark and CRLF change whether the rules are read");
    }
    if (!taken) return false;
    const std::vector<Expectation>& known = *program->expectations;
    is_taken([&](Meter& meter) {
        play_from(*program, known.empty() ? std::vector<std::string>() : known[0].inputs, meter);
    });
    return true;
}

bool values(std::string_view bytes) {
    const std::string name = take_name(bytes);
    if (name == "claim")
        return is_taken([&](Meter&) { read_formula(inputs_program(), name, bytes); });
    if (bytes.starts_with('@')) return false;
    const std::optional<FixedInput> given = given_by(name + "=" + std::string(bytes));
    if (!given) return false;
    // A control character is shown as a kBadCharacter, which no value may hold.
    const std::string shown = show(given->value, given->input->target->type, kLongestReadBack);
    if (std::ssize(shown) < kLongestReadBack &&
        from_utf8(shown).find(kBadCharacter) == std::u32string::npos) {
        const std::optional<FixedInput> again = given_by(name + "=" + shown);
        need(again && again->value == given->value, shown + " does not read back");
    }
    return true;
}

bool data_files(std::string_view bytes) {
    const std::string name = take_name(bytes);
    const auto read = [&](std::string_view file) {
        return given_by(name + "=@" + folder().write("data", file));
    };
    const std::optional<FixedInput> given = read(bytes);
    // Empty rows make it long enough for the fast reader, which has to agree with the plain one.
    if (name == "xs" && is_plain_utf8(bytes) &&
        bytes.find_first_of("[{(\x1A") == std::string_view::npos &&
        bytes.find("..") == std::string_view::npos) {
        const std::optional<FixedInput> fast =
            read(as_windows_saves(bytes) + std::string(17'000, '\n'));
        need(given.has_value() == fast.has_value() && (!given || given->value == fast->value),
             "a long file reads otherwise than a short one");
    }
    return given.has_value();
}

bool checkpoints(std::string_view bytes) {
    static const HeapModel model = [] {
        const Program program = read_rules("officers", kOfficers);
        Budget budget;
        Meter meter(budget);
        return find_heap_model(program, normal_form(program), {}, Goal::Grundy, meter);
    }();
    const auto sum =
        static_cast<u32>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
    const std::string sealed =
        std::string(bytes) + std::string(reinterpret_cast<const char*>(&sum), sizeof sum);
    const auto go_on_from = [&](std::string_view file) {
        return is_taken([&](Meter& meter) {
            const Checkpoint checkpoint(folder().write("checkpoint", file), model);
            HeapTable table(model, {}, meter, checkpoint.load(meter.budget()));
            table.fill(table.values().size() + 40);
        });
    };
    go_on_from(bytes);
    return go_on_from(sealed);
}

bool certificates(std::string_view bytes) {
    const auto holds = [](const std::string& text) {
        return is_taken([&](Meter& meter) { verify::verify_certificate(text, meter); });
    };
    const std::string text(bytes);
    holds(text);
    return holds(text + verify::checksum_line(text));
}

}  // namespace whowins::fuzz
