// What the reader does on the program's own threads, before and after they wait for kernels.
#include <pthread.h>

#include <cerrno>
#include <thread>

#include "channel/reader.hpp"

namespace cuda_printf_safe::channel {
namespace {

constexpr std::chrono::seconds longest_flood_sleep{1};

thread_local std::atomic<bool> is_flushing{false};

}  // namespace

// CUDA's wait would spin on a core that the flood needs.
void Reader::sleep_through_flood() {
  needs_core_ = false;
  const auto deadline = std::chrono::steady_clock::now() + longest_flood_sleep;
  do {
    std::this_thread::sleep_for(longest_nap);
  } while (busy_threads_ > 0 && std::chrono::steady_clock::now() < deadline);
}

[[gnu::noinline]] void Reader::make_way_for_flood(bool may_sleep) {
  if (is_interrupted()) return;
  const int programs_errno = errno;
  is_flushing.store(true, std::memory_order_relaxed);
  wake();
  is_flushing.store(false, std::memory_order_relaxed);
  if (may_sleep) sleep_through_flood();
  errno = programs_errno;
}

void Reader::expect_wait(bool for_all_kernels) {
  const bool may_sleep = for_all_kernels && needs_core_;
  if (may_sleep || needs_waking_) make_way_for_flood(may_sleep);
}

// A slot before `end` may belong to a kernel that still runs, and is then filled in a moment. Only
// a debugger or a fault that nobody told us of makes it take longer.
void Reader::forward_until(Ring& ring, unsigned end, Workspace& workspace) {
  const auto is_coming = [&] {
    const Guarded lock(rings_mutex_);
    return !ring.has_passed(end) && !ring.is_stuck();
  };
  while (is_coming()) {
    const Progress progress = forward_batch(workspace);
    if (progress == Progress::no_room) {
      queue_.drain();
    } else if (progress == Progress::idle) {
      std::this_thread::sleep_for(shortest_sleep);
    } else if (progress == Progress::full_batch) {
      queue_.wake_writer();
    }
  }
}

void Reader::forward_finished() {
  std::vector<std::pair<std::shared_ptr<Ring>, unsigned>> due;
  std::unique_ptr<Workspace> workspace;
  std::unique_lock lock(rings_mutex_);
  for (const Source& source : sources_) {
    const unsigned end = source.ring->committed_end();
    if (!source.ring->has_passed(end)) due.emplace_back(source.ring, end);
  }
  if (!due.empty()) {
    workspace = spare_workspace_ ? std::move(spare_workspace_) : std::make_unique<Workspace>();
    lock.unlock();
    for (const auto& [ring, end] : due) forward_until(*ring, end, *workspace);
    lock.lock();
    spare_workspace_ = std::move(workspace);
  }
}

// A batch has its ticket before the rings' lock is free, so none is between the two.
bool Reader::owes_output() {
  const Guarded lock(rings_mutex_);
  for (const Source& source : sources_) {
    if (!source.ring->has_passed(source.ring->committed_end())) return true;
  }
  return !queue_.is_empty();
}

[[gnu::noinline]] void Reader::write_finished(output::Release due) {
  const int programs_errno = errno;
  // A thread that was cancelled here would keep its turn to write, and the stream's lock.
  int cancel_state = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  forward_finished();
  queue_.drain();
  if (due != output::Release::nothing && may_hold_back()) {
    std::unique_ptr<output::Chunk> mark = queue_.new_chunk();
    mark->release = due;
    queue_.close(queue_.open(0), std::move(mark));
    queue_.drain();
  }
  pthread_setcancelstate(cancel_state, nullptr);
  errno = programs_errno;
}

// Each of the program's waits comes here, and most have nothing to write.
void Reader::flush(output::Release due) {
  if (is_interrupted()) return;
  is_flushing.store(true, std::memory_order_relaxed);
  if (owes_output() || (due != output::Release::nothing && may_hold_back())) write_finished(due);
  is_flushing.store(false, std::memory_order_relaxed);
}

bool Reader::is_interrupted() { return is_flushing.load(std::memory_order_relaxed); }

}  // namespace cuda_printf_safe::channel
