// Connects the modules of one CUDA context to a ring.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "channel/reader.hpp"
#include "driver/driver.hpp"

namespace cuda_printf_safe::channel {

class Link {
 public:
  struct Failure {
    std::string step;
    driver::Result error;
  };

  struct Options {
    std::size_t ring_bytes;
    bool has_watchdog;
    detail::Wishes wishes;
    const output::Label* label;
  };

  Link(Reader& reader, const Options& options) : reader_(reader), options_(options) {}

  // Fills in the variable `symbol` of the function's module: once, unless it may be unloaded.
  // The context must be current. It neither waits for running kernels nor disturbs a capture.
  std::optional<Failure> bind(driver::Function function, const char* symbol, bool may_be_unloaded);

  // These two are for the kernels that run from now on. The context must be current for the second.
  void relabel(const output::Label* label);
  std::optional<Failure> set_muted(bool muted);

  // After a fault: delivers what the kernels printed.
  void finish();

  // The context is gone, and with it the GPU's mapping of the ring, which can now be freed.
  void release();

 private:
  std::optional<Failure> open_ring();
  driver::Result await_copies();
  std::optional<Failure> upload(driver::DevicePointer variable, bool may_be_unloaded);
  std::optional<Failure> allocate_counters();

  Reader& reader_;
  const Options options_;
  std::mutex mutex_;
  std::shared_ptr<Ring> ring_;
  detail::Binding on_device_{};
  driver::Stream stream_ = nullptr;
  std::set<driver::DevicePointer> bound_;  // only those that last as long as the context
  unsigned muted_ = 0;
};

}  // namespace cuda_printf_safe::channel
