#include "apps/cli/line_reader.hpp"

#include <fmt/format.h>
#include <histedit.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdio>

#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins::apps::cli {
namespace {

constexpr int kLinesRemembered = 500;
constexpr int kKeyWaitMilliseconds = 50;

}  // namespace

class LineReader::Editor {
public:
    Editor() {
        std::setlocale(LC_CTYPE, "");  // libedit reads characters by the locale.
        editor_ = el_init("whowins", stdin, stdout, stderr);
        if (editor_ == nullptr || history_ == nullptr) throw std::bad_alloc();
        history(history_, &event_, H_SETSIZE, kLinesRemembered);
        el_set(editor_, EL_EDITOR, "emacs");
        // It gives the terminal back at Ctrl-C and Ctrl-Z, and passes the signal on.
        el_set(editor_, EL_SIGNAL, 1);
        el_set(editor_, EL_HIST, history, history_);
        el_set(editor_, EL_PROMPT, +[](EditLine*) { return "> "; });
        el_source(editor_, nullptr);
    }
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor() {
        el_end(editor_);
        history_end(history_);
    }

    // Empty if a signal came first.
    std::optional<std::string> next() {
        int count = 0;
        const char* line = el_gets(editor_, &count);
        if (line == nullptr) {
            const bool was_interrupted = count < 0 && errno == EINTR;
            std::fputs("\n", stdout);
            return was_interrupted ? std::optional<std::string>("") : std::nullopt;
        }
        if (!trim(line).empty()) history(history_, &event_, H_ENTER, line);
        return line;
    }

private:
    History* history_ = history_init();
    HistEvent event_{};
    EditLine* editor_ = nullptr;
};

LineReader::LineReader(Budget& budget) : budget_(budget) {
    if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0)
        editor_ = std::make_unique<Editor>();
}

LineReader::~LineReader() = default;

std::optional<std::string> LineReader::next() {
    std::optional<std::string> line = editor_ ? editor_->next() : next_plain();
    budget_.check();
    return line;
}

std::optional<std::string> LineReader::next_plain() {
    const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
    size_t end = 0;
    while (
        (end = std::find_if(pending_.begin() + static_cast<i64>(end), pending_.end(), is_line_end) -
               pending_.begin()) == pending_.size()) {
        if (pending_.size() > kMaxLineBytes) {
            throw LimitError(fmt::format("a line of input is longer than the limit of {}",
                                         show_bytes(kMaxLineBytes)),
                             "write one move, or one command, on each line");
        }
        budget_.check();
        pollfd waiting{STDIN_FILENO, POLLIN, 0};
        if (poll(&waiting, 1, kKeyWaitMilliseconds) <= 0) continue;
        std::array<char, 4096> chunk;
        const ssize_t got = read(STDIN_FILENO, chunk.data(), chunk.size());
        if (got > 0) {
            pending_.append(chunk.data(), got);
        } else if (got == 0 || errno != EINTR) {
            if (pending_.empty()) return {};
            pending_ += '\n';
        }
    }

    std::string line = to_utf8(decode_file(std::string_view(pending_).substr(0, end)));
    pending_.erase(0, end + 1);
    return line;
}

}  // namespace whowins::apps::cli
