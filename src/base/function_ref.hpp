#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace whowins {

// A callable that is borrowed, not copied: a std::function for inner loops.
template <class Signature>
class FunctionRef;

template <class Returned, class... Args>
class FunctionRef<Returned(Args...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef>)
    FunctionRef(const Callable& callable)
        : callable_(static_cast<const void*>(std::addressof(callable))),
          call_([](const void* self, Args... args) -> Returned {
              return (*static_cast<const Callable*>(self))(std::forward<Args>(args)...);
          }) {}

    Returned operator()(Args... args) const {
        return call_(callable_, std::forward<Args>(args)...);
    }

private:
    const void* callable_;
    Returned (*call_)(const void*, Args...);
};

}  // namespace whowins
