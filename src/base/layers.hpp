// Each folder of src/ has its own namespace, and sees the names of the layers that it builds on.
// The names of base/ and of the public headers are in `whowins` itself.
#pragma once

namespace whowins {

namespace os {}
namespace rules {}
namespace verify {
using namespace rules;
}
namespace analysis {
using namespace rules;
}
namespace solve {
using namespace analysis;
}
namespace laws {
using namespace solve;
}
namespace tools {
using namespace solve;
using namespace os;
}  // namespace tools
namespace apps {
using namespace os;
}
namespace apps::survey {
using namespace rules;
}

}  // namespace whowins
