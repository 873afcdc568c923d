// A Question that Python holds, with what it needs to be stopped and to be heard.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "interruptible.hpp"

namespace whowins::python {

class Asked {
public:
    // `settings` are the keywords of whowins.Options.
    Asked(Sum sum, const py::dict& settings);
    Asked(const Asked&) = delete;
    Asked& operator=(const Asked&) = delete;

    // Gives `work` the Question, without the GIL. One thread at a time may call it.
    template <class Work>
    auto run(const Work& work) try {
        auto result = interruptibly(cancel_, [&] { return work(*question_); });
        log_notes();
        return result;
    } catch (const Error&) {
        log_notes();
        throw;
    }

    // The same with its Match. What the host spends between these calls counts against no limit.
    template <class Work>
    auto play(const Work& work) {
        return run([&](Question& question) {
            const Resumed resumed(question);
            if (!match_) match_.emplace(question);
            return work(*match_);
        });
    }

private:
    struct Resumed {
        explicit Resumed(Question& paused) : question(paused) { question.resume(); }
        ~Resumed() { question.pause(); }
        Question& question;
    };

    // Any thread may have a note. They are logged after the call, so that none waits for the GIL.
    void log_notes();

    std::atomic<bool> cancel_ = false;
    std::mutex noting_;
    std::vector<std::string> notes_;
    std::optional<Question> question_;
    std::optional<Match> match_;
};

// The index of a name among the choices of an option. Throws InputError.
size_t choice_of(std::string_view option, std::string_view name,
                 std::span<const std::string_view> choices);

// Fills the arrays that `allocate` returns; see whowins/table.py.
void fill_table(Asked& asked, const py::function& allocate);

}  // namespace whowins::python
