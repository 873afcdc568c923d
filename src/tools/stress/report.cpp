// What a stress test has found, in words.
#include <fmt/format.h>
#include <unistd.h>

#include <cstring>

#include "base/text.hpp"
#include "tools/stress/stress.hpp"
#include "whowins/text.hpp"

namespace whowins::tools::stress {
namespace {

constexpr double kSlowSeconds = 1;
constexpr size_t kShownLines = 12;
constexpr size_t kShownLineCharacters = 200;

struct Voice {
    Print print;
    std::function<void(const std::string&)> note;
};

const char* subject_of(const StressPlan& plan) { return plan.function ? "function" : "program"; }

// A few lines of a program's text, indented, with no control character: the first or the last.
std::string excerpt(std::string_view bytes, bool from_end) {
    std::vector<std::u32string> lines(1);
    for (const char32_t c : decode_file(bytes)) {
        if (c == '\n') {
            lines.emplace_back();
        } else if (lines.back().size() < kShownLineCharacters) {
            lines.back() += (c < ' ' && c != '\t') || (c >= 0x7F && c < 0xA0) ? kBadCharacter : c;
        } else if (lines.back().size() == kShownLineCharacters) {
            lines.back() += U"...";
        }
    }
    if (lines.back().empty()) lines.pop_back();
    if (lines.empty()) return "    (nothing)\n";
    if (lines.size() > kShownLines) {
        if (from_end) lines.erase(lines.begin(), lines.end() - kShownLines);
        lines.resize(kShownLines);
        (from_end ? lines.front() : lines.back()) = U"...";
    }
    std::string text;
    for (const std::u32string& line : lines)
        text += (line.empty() ? "" : "    ") + to_utf8(line) + "\n";
    return text;
}

const char* fault_name(const Failure& failure) {
    const ProgramRun& run = failure.run;
    if (run.end == ProgramRun::End::Hung) return "Hang";
    if (run.end == ProgramRun::End::Flooded) return "Flood of output";
    if (run.end == ProgramRun::End::Signalled || run.code != 0) return "Crash";
    return failure.mark.reading || failure.mark.wanted ? "Wrong answer" : "Unreadable answer";
}

std::string conduct_of(const Failure& failure, const StressPlan& plan) {
    const ProgramRun& run = failure.run;
    if (run.end == ProgramRun::End::Hung)
        return fmt::format("did not end in {:g} s", plan.run_seconds);
    if (run.end == ProgramRun::End::Flooded) {
        const bool is_output = run.code == STDOUT_FILENO;
        return fmt::format("wrote over {} to standard {}",
                           show_bytes(is_output ? kMaxOutputBytes : kMaxErrorBytes),
                           is_output ? "output" : "error");
    }
    if (run.end == ProgramRun::End::Signalled)
        return fmt::format("was killed by signal {} ({})", run.code, strsignal(run.code));
    if (run.code != 0 && plan.function) return "raised an exception";
    if (run.code != 0) return fmt::format("ended with status {}", run.code);
    const Mark& mark = failure.mark;
    std::string printed = trim(mark.printed).empty() ? "nothing" : quote(trim(mark.printed));
    printed.insert(0, plan.function ? "returned " : "printed ");
    if (mark.answers > 1)
        printed += fmt::format(" as answer {} of {}", mark.answer + 1, mark.answers);
    if (mark.wanted)
        return fmt::format("{}, where --output gives {}", printed, quote(trim(*mark.wanted)));
    if (!failure.mark.reading) {
        return fmt::format(
            "{}, which is no answer that I know; {}", printed,
            plan.words ? "--words gives " + quote(*plan.words) : "name yours by --words WIN,LOSS");
    }
    if (failure.mark.reading->number) return printed;
    return fmt::format("{}, which means {}", printed, failure.mark.reading->meaning());
}

std::string verdict_text(const Verdict& verdict) {
    return fmt::format("a {} for the player to move{}{}", verdict.outcome_name(),
                       verdict.score ? fmt::format(", score {}", *verdict.score) : "",
                       verdict.grundy ? fmt::format(", Grundy value {}", *verdict.grundy) : "");
}

// A convention that differs from ours looks like a wrong answer, and a slow program like a hang.
std::string advice_on(const Failure& failure, const StressPlan& plan) {
    if (failure.run.end == ProgramRun::End::Hung && !failure.inputs.empty())
        return "If it is only slow at this size, give smaller ranges, or a longer --run-time.\n";
    if (!failure.mark.reading) return {};
    if (const std::optional<i64> number = failure.mark.reading->number) {
        const bool is_truth = !plan.words && *number == (failure.mark.verdict.outcome > 0 ? 1 : 0);
        return is_truth ? "If it prints 1 for a win and 0 otherwise, add --words 1,0.\n" : "";
    }
    return failure.mark.verdict.outcome == 0
               ? "If a draw counts as that too, say so by a third word: --words WIN,LOSS,DRAW.\n"
               : "";
}

void print_failure(const Failure& failure, const StressPlan& plan, const Voice& voice) {
    voice.print(fmt::format("{}{}{}\n  your {} {}\n  the solver finds {}\n", fault_name(failure),
                            failure.inputs.empty() ? "" : " on ", failure.inputs, subject_of(plan),
                            conduct_of(failure, plan), verdict_text(failure.mark.verdict)));
    if (plan.signature.empty() && !plan.function)
        voice.print("  your program read:\n" + excerpt(failure.text, false));
    if (!failure.mark.reading && !trim(failure.run.output).empty() &&
        (failure.run.end != ProgramRun::End::Exited || failure.run.code != 0 ||
         trim(failure.run.output).find('\n') != std::string::npos))
        voice.print("  its standard output:\n" + excerpt(failure.run.output, false));
    if (!failure.run.errors.empty())
        voice.print((plan.function ? "" : "  its standard error:\n") +
                    excerpt(failure.run.errors, true));
    if (failure.earlier_cases > 0)
        voice.print(
            "That case passes by itself, so something is left over from one case to the next.\n");
    if (!failure.first_found.empty())
        voice.print(fmt::format("It was shrunk from {}, found with --seed {}.\n",
                                failure.first_found, plan.seed));
    if (!failure.inputs.empty()) {
        voice.print(failure.is_smallest ? "No smaller input fails.\n"
                                        : "Not every smaller input was tried.\n");
    }
    voice.print(advice_on(failure, plan));
    if (!failure.line) return;
    if (failure.line->line.empty()) {
        voice.print(failure.line->is_over ? "The game is over before any move.\n"
                                          : "The player to move has no legal move.\n");
    } else {
        voice.print(line_text(*failure.line, failure.line->line.size() == kLongestLine));
    }
}

std::string passes_text(const Tally& tally, u64 seed) {
    const std::string passed = counted(tally.passed(), "input");
    if (tally.passed() > tally.small) {
        return fmt::format(
            "{}: {} small, {}{} random (--seed {})", passed, show_count(tally.small),
            tally.chosen > 0 ? show_count(tally.chosen) + " at powers, ends and exceptions, " : "",
            show_count(tally.random), seed);
    }
    const bool is_all = tally.is_everything && tally.too_large.count + tally.faulty.count == 0;
    return is_all && tally.small > 1 ? "all " + passed : passed;
}

void print_passes(const Tally& tally, const StressPlan& plan, const Job& job, const Voice& voice) {
    if (tally.passed() == 0) return;
    voice.print(fmt::format("Your {} agrees with the solver on {}.\n", subject_of(plan),
                            passes_text(tally, plan.seed)));
    if (!tally.saw_number && (job.program().scoring || job.options().grundy))
        voice.print(fmt::format("It {} words, so only the winner was compared.\n",
                                plan.function ? "returned" : "printed"));
    if (!tally.is_everything) voice.print(fmt::format("Largest input: {}\n", tally.largest_inputs));
    if (tally.is_cut_short)
        voice.note("the runs were slow, so fewer were made; --count N makes N of them");
    if (tally.slowest_seconds >= kSlowSeconds) {
        voice.note(fmt::format("the slowest run took {:.2f} s, on {}", tally.slowest_seconds,
                               quote(tally.slowest_inputs)));
    }
}

void note_skipped(const Tally& tally, const Voice& voice) {
    if (tally.too_large.count > 0) {
        voice.note(fmt::format(
            "skipped {} that the solver did not finish, such as {}; --solve-time allows more",
            counted(tally.too_large.count, "input"), tally.too_large.example));
    }
    if (tally.faulty.count > 0) {
        voice.note(fmt::format(
            "skipped {} on which the rules fail, such as {} ({}); a 'require' line leaves them out",
            counted(tally.faulty.count, "input"), tally.faulty.example, tally.faulty.reason));
    }
}

}  // namespace

bool run_and_report(Job& job, const std::vector<std::string>& words, const StressPlan& plan,
                    const Print& print) {
    if (plan.function && (!plan.command.empty() || !plan.signature.empty() || plan.input_template ||
                          plan.cases != Cases::One)) {
        throw InputError("a function is called with the inputs of one case",
                         "give it no command, signature, input template or cases");
    }
    if (plan.command.empty() && !plan.function) {
        throw InputError("there is no program to test",
                         "write it after --, as in 'whowins stress coins n=0..60 -- ./solution'");
    }
    const Voice voice{print, [&](const std::string& sentence) {
                          if (job.options().notify) job.options().notify(sentence);
                      }};
    Stress stress(job, words, plan);
    if (stress.domain().inputs.empty()) {
        voice.note(
            "every input has a value, so your program runs once; give a range such as "
            "n=0..60, or for a list --length and --elements");
    } else {
        voice.print("Trying " + stress.domain().describe() + "\n");
    }
    const Tally& tally = stress.tally();
    const auto report = [&] {
        if (tally.failure) {
            print_failure(*tally.failure, plan, voice);
        } else {
            print_passes(tally, plan, job, voice);
        }
        if (tally.failure || tally.passed() > 0) note_skipped(tally, voice);
    };
    try {
        stress.run();
    } catch (const LimitError&) {
        // A failure stands, even if there was no time to shrink it.
        if (!tally.failure) {
            report();
            throw;
        }
    } catch (const Cancelled&) {
        report();
        throw;
    }
    report();
    if (!stress.law().empty())
        voice.note("large inputs were answered by a proved law. " + stress.law());
    return !tally.failure;
}

}  // namespace whowins::tools::stress
