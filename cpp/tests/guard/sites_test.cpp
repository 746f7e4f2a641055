#include "guard/sites.hpp"

#include <gtest/gtest.h>

#include "guard/frontends.hpp"

namespace cuda_printf_safe::guard {
namespace {

TEST(SiteTable, FindsTheLatestSiteOfEachHandleAsItGrows) {
  SiteTable table;
  const std::vector<char> handles(3000);
  for (const std::string name : {"first", "second"}) {
    for (const char& handle : handles) {
      EXPECT_EQ(table.find(&handle) != nullptr, name == "second");
      table.add(nullptr, {nullptr, LaunchKind::call, &handle, nullptr, {}}, name.c_str(), {});
    }
    for (const char& handle : handles) {
      ASSERT_NE(table.find(&handle), nullptr);
      EXPECT_EQ(table.find(&handle)->handle, &handle);
      EXPECT_EQ(table.find(&handle)->name, name);
    }
    EXPECT_EQ(table.all().size(), handles.size());
  }
}

TEST(SiteTable, AKernelAtTheAddressOfAFormerGraphIsNew) {
  SiteTable table;
  const long memory = 0;
  table.add(nullptr, {nullptr, LaunchKind::graph, key_of_graph(&memory), nullptr, {}}, "", {});
  EXPECT_NE(table.find(key_of_graph(&memory)), nullptr);
  EXPECT_EQ(table.find(&memory), nullptr);
}

}  // namespace
}  // namespace cuda_printf_safe::guard
