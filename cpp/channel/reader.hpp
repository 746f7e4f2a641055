// Carries the records of all rings, as text and in order, to one destination.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "channel/ring.hpp"
#include "format/formatter.hpp"
#include "output/queue.hpp"

namespace cuda_printf_safe::channel {

// Its threads never end, so once started it must never be destroyed.
class Reader {
 public:
  explicit Reader(output::Destination destination, const output::Style& style = {});
  ~Reader();

  // False if its threads cannot be started. On a GPU with a watchdog, a stalled consumer must not
  // stall the kernel, so that ring's output is held in memory and at last dropped.
  bool add(std::shared_ptr<Ring> ring, bool has_watchdog, const output::Label* label);

  // For the calls that are read from now on.
  void relabel(const Ring& ring, const output::Label* label);

  // Delivers what the ring's dead writers committed. The ring is still read, because the fault may
  // have been another context's.
  void salvage(Ring& ring);

  // The same for each ring that a flush gave up on, as after a fault that nobody told us of. It
  // also reports the calls that a kernel overwrote without faulting.
  void salvage_stuck_rings();

  // Salvages the ring, and lets go of it.
  void retire(const std::shared_ptr<Ring>& ring);

  // Returns when all that finished kernels printed has been written.
  void flush(output::Release due = output::Release::finished);

  // Whether the output's stages may hold anything back, so that a flush's release matters.
  bool may_hold_back() const { return may_hold_back_.load(std::memory_order_relaxed); }
  bool has_read_anything() const { return has_read_anything_; }

  // True in a signal handler that interrupted its thread's flush. The output cannot go on before
  // the handler returns, so a flush does nothing there, and nothing else here may be called.
  static bool is_interrupted();

  // Around each launch that a profiler may replay; see Ring::set_held. Launches may overlap.
  void begin_hold() { change_holds(1); }
  void end_hold() { change_holds(-1); }

  // Output may be coming: look more often for a while.
  void wake();

  // The calling thread is about to wait for kernels. If there has been a flood, this clears the way
  // for the next.
  void expect_wait(bool for_all_kernels);

  output::Sink& sink() { return sink_; }

 private:
  struct Source {
    std::shared_ptr<Ring> ring;
    bool has_watchdog;
    const output::Label* label;
  };
  struct Workspace {
    Records records;
    bool has_watchdog = false;  // the GPU that they come from
    const output::Label* label = nullptr;
    format::Formatter formatter;
  };
  using Guarded = std::lock_guard<std::mutex>;
  enum class Progress { idle, no_room, some, full_batch };

  static constexpr std::chrono::microseconds shortest_sleep{50};
  static constexpr std::chrono::microseconds longest_nap{500};  // about what fills the ring

  void change_holds(int change);
  bool owes_output();
  void write_finished(output::Release due);
  void forward_finished();
  Progress forward_batch(Workspace& workspace);
  Progress forward_while_possible(Workspace& workspace);
  void forward_until(Ring& ring, unsigned end, Workspace& workspace);
  Progress take_batch(Workspace& workspace, output::Queue::Ticket& ticket);
  void format_batch(Workspace& workspace, output::Queue::Ticket ticket);
  void note_origin(output::Chunk& chunk, const output::Origin& origin);
  bool must_drop(const Workspace& workspace);
  void drop_calls(unsigned calls);
  Workspace& lasting_workspace();
  [[noreturn]] void watch_forever();
  [[noreturn]] void help_forever();
  void call_helpers();
  void make_way_for_flood(bool may_sleep);
  void sleep_through_flood();

  output::Sink sink_;
  output::Queue queue_{sink_};
  const bool needs_origins_;  // of plain calls too
  const unsigned cores_;

  std::atomic<bool> may_hold_back_;
  std::atomic<bool> needs_waking_{false};
  std::atomic<bool> needs_core_{false};
  std::mutex rings_mutex_;
  std::vector<Source> sources_;
  std::size_t next_source_ = 0;
  std::unique_ptr<Workspace> spare_workspace_;  // for a thread that flushes
  int holds_ = 0;
  bool has_writer_ = false;
  bool has_watcher_ = false;

  std::mutex sleep_mutex_;
  std::condition_variable watcher_call_;
  std::condition_variable helper_call_;
  bool woken_ = false;
  std::atomic<bool> has_helpers_{false};
  std::atomic<int> busy_threads_{0};
  std::atomic<bool> has_read_anything_{false};
  std::vector<std::unique_ptr<Workspace>> workspaces_;  // of its threads, under sleep_mutex_
};

}  // namespace cuda_printf_safe::channel
