#include "solve/native/native_game.hpp"

#include <stdexcept>

namespace whowins::solve {
namespace {

// Passes each move on once, however often the position is begun again.
class Forwarder final : public rt::StepVisitor {
public:
    explicit Forwarder(ByteGame::Visit visit) : visit_(visit) {}

    void begin_again() { seen_ = 0; }
    bool visit(const KeyStep& step) override {
        if (seen_++ < passed_) return true;
        ++passed_;
        return visit_(step);
    }

private:
    ByteGame::Visit visit_;
    u64 seen_ = 0;
    u64 passed_ = 0;
};

}  // namespace

Result NativeGame::expand(Key position, Visit visit) {
    Forwarder forwarder(visit);
    Result ending = Result::Continue;
    try {
        host_.run([&](rt::Arena arena) {
            forwarder.begin_again();
            ending = host_.module().entry<rt::ExpandEntry>()(host_, arena, bytes_of(position),
                                                             forwarder);
        });
    } catch (const NativeFault&) {
        interpreted_.expand(position, [](const KeyStep&) { return true; });
        throw std::logic_error("native code failed where the interpreter does not, at " +
                               show(position));
    }
    return ending;
}

}  // namespace whowins::solve
