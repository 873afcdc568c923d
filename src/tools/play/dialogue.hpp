// A Session in words: it hears lines and prints text, wherever those come from and go to.
#pragma once

#include <functional>
#include <string_view>

#include "tools/play/session.hpp"

namespace whowins::tools::play {

class Conversation {
public:
    using Print = std::function<void(std::string_view)>;

    // It keeps the references. For `columns`, see view_of().
    Conversation(Analyst& analyst, int person, size_t columns, Print print);

    void begin();
    // False once the person has left. A line that makes no sense gets a reply, not an error.
    bool hear(std::string_view line);

private:
    void obey(const std::string& word);
    std::optional<LegalMove> move_in(const std::string& text);
    void play(const LegalMove& option);
    // The machine's moves, and then what the person faces.
    void go_on();
    void list_moves(size_t skipped);
    void tell_result();
    void hint();
    void list_values();
    std::string prospect();

    Analyst& analyst_;
    Session session_;
    size_t columns_;
    Print print_;
    Analyst::Listing page_;
    size_t skipped_ = 0;  // The moves before the page.
};

}  // namespace whowins::tools::play
