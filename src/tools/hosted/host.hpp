// What whowins offers to a program that it has written for itself. The program is given this very
// text, so the two agree on the layout.
#pragma once

#include <string_view>

namespace whowins::tools::hosted {

#define WHOWINS_ALSO_AS_TEXT(...) \
    __VA_ARGS__                   \
    inline constexpr std::string_view kHostText = #__VA_ARGS__;

// A value is a pointer that only the host can look into. `serve` returns when there will be no
// more questions; until then the host calls `answer`, which says whether it has set the value.
WHOWINS_ALSO_AS_TEXT(struct Host {
    struct View {
        long long size;
        const long long* numbers;
        const char* letters;
        long long width;
    };
    long long fuel = 0;
    long long visited = 0;

    virtual ~Host() = default;
    virtual long long starts() = 0;
    virtual const void* input(long long index, long long start) = 0;
    virtual const void* asked(long long slot) = 0;
    virtual long long number(const void* value) = 0;
    virtual View view(const void* value) = 0;
    virtual const void* item(const void* value, long long index) = 0;
    virtual void need_room(double bytes) = 0;
    virtual void refuel() = 0;
    virtual void serve(void* program, bool (*answer)(void*, long long&)) = 0;

    void spend(long long units = 1) {
        fuel -= units;
        if (fuel < 0) refuel();
    }
    void visit(long long positions = 1) { visited += positions, spend(positions); }
};)

#undef WHOWINS_ALSO_AS_TEXT

}  // namespace whowins::tools::hosted
