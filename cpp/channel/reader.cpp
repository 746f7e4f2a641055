#include "channel/reader.hpp"

#include <algorithm>

#include "base/report.hpp"
#include "base/thread.hpp"
#include "cuda_printf_safe/detail/record.hpp"
#include "format/formatter.hpp"

namespace cuda_printf_safe::channel {
namespace {

constexpr std::size_t batch_words = std::size_t{64} << 10;
constexpr std::size_t chunk_bytes = std::size_t{256} << 10;
constexpr std::size_t watchdog_backlog_bytes = std::size_t{256} << 20;
constexpr unsigned most_helpers = 7;
constexpr unsigned scarce_cores = 4;
constexpr std::chrono::microseconds longest_sleep{8000};

template <typename Visit>
void for_each_record(const Records& records, Visit visit) {
  for (std::size_t at = 0; at < records.size();) {
    const unsigned lanes = detail::header_lanes(records[at]);
    visit(&records[at], lanes);
    at += std::size_t{detail::slots_for(detail::header_rows(records[at]) * lanes)} *
          detail::slot_words;
  }
}

output::Origin origin_of(const std::uint32_t* record, unsigned lanes, unsigned lane) {
  const auto word = [&](detail::OriginRow row) { return record[(1 + row) * lanes + lane]; };
  return {word(detail::block_low) | std::uint64_t{word(detail::block_high)} << 32,
          word(detail::grid_id), static_cast<std::uint16_t>(word(detail::thread_and_kind)),
          static_cast<std::uint8_t>(word(detail::thread_and_kind) >> detail::kind_shift &
                                    detail::call_kind_mask)};
}

void report_cut() {
  report(Severity::warning,
         {"a printf call was cut: its format, arguments and strings may take " +
              std::to_string(detail::largest_call_rows / 256) + " KiB, and its text " +
              std::to_string(format::largest_text >> 20) + " MiB, all valid in the locale",
          "print it in several calls, check that each %s has its terminating NUL, and call "
          "setlocale before printing wide characters that are not ASCII"},
         "a printf call was cut");
}

void report_lost(Ring& ring) {
  const std::uint64_t calls = ring.take_lost_count();
  if (calls == 0) return;
  report(Severity::warning,
         {"at least " + std::to_string(calls) +
              " printf calls were interrupted by a fault or overwritten by a kernel",
          {}});
}

}  // namespace

Reader::Reader(output::Destination destination, const output::Style& style)
    : sink_(std::move(destination), style),
      needs_origins_(style.needs_origins()),
      cores_(usable_cores()),
      may_hold_back_(!style.is_plain()) {}
Reader::~Reader() = default;

bool Reader::add(std::shared_ptr<Ring> ring, bool has_watchdog, const output::Label* label) {
  const Guarded lock(rings_mutex_);
  has_writer_ = has_writer_ || start_thread([this] { queue_.write_forever(); });
  has_watcher_ = has_watcher_ || start_thread([this] { watch_forever(); });
  if (!has_writer_ || !has_watcher_) return false;
  ring->set_held(holds_ > 0);
  sources_.push_back({std::move(ring), has_watchdog, label});
  return true;
}

void Reader::relabel(const Ring& ring, const output::Label* label) {
  const Guarded lock(rings_mutex_);
  for (Source& source : sources_) {
    if (source.ring.get() == &ring) source.label = label;
  }
}

void Reader::change_holds(int change) {
  const Guarded lock(rings_mutex_);
  const bool was_held = holds_ > 0;
  holds_ += change;
  if (was_held == (holds_ > 0)) return;
  for (const Source& source : sources_) source.ring->set_held(holds_ > 0);
}

void Reader::salvage(Ring& ring) {
  {
    const Guarded lock(rings_mutex_);
    ring.abandon_writers();
  }
  flush(output::Release::interrupted);
  const Guarded lock(rings_mutex_);
  report_lost(ring);
}

void Reader::salvage_stuck_rings() {
  std::vector<std::shared_ptr<Ring>> stuck;
  {
    const Guarded lock(rings_mutex_);
    for (const Source& source : sources_) {
      Ring& ring = *source.ring;
      if (!ring.has_passed(ring.committed_end()) && ring.is_stuck()) stuck.push_back(source.ring);
    }
  }
  for (const auto& ring : stuck) salvage(*ring);
  const Guarded lock(rings_mutex_);
  for (const Source& source : sources_) report_lost(*source.ring);
}

void Reader::retire(const std::shared_ptr<Ring>& ring) {
  salvage(*ring);
  const Guarded lock(rings_mutex_);
  sources_.erase(std::remove_if(sources_.begin(), sources_.end(),
                                [&](const Source& source) { return source.ring == ring; }),
                 sources_.end());
}

bool Reader::must_drop(const Workspace& workspace) {
  return workspace.has_watchdog && queue_.bytes_held() > watchdog_backlog_bytes;
}

void Reader::drop_calls(unsigned calls) {
  if (sink_.dropped_calls() == 0) {
    report(Severity::error,
           {"printf output is being dropped: nothing reads it, and the watchdog of a GPU that "
            "drives a display would kill a kernel that waited",
            "send it to a file with CUDA_PRINTF_SAFE_OUTPUT=path"});
  }
  sink_.count_dropped(calls);
}

// Tickets are drawn under the rings' lock, so they follow each ring's order.
Reader::Progress Reader::take_batch(Workspace& workspace, output::Queue::Ticket& ticket) {
  Records& records = workspace.records;
  const Guarded lock(rings_mutex_);
  const bool has_room = queue_.has_room();
  records.clear();
  for (std::size_t turn = 0; turn < sources_.size(); ++turn) {
    const Source& source = sources_[next_source_++ % sources_.size()];
    if (!has_room && !source.has_watchdog) continue;
    if (!source.ring->take(records, batch_words)) continue;
    const bool is_full = records.size() >= batch_words;
    workspace.has_watchdog = source.has_watchdog;
    workspace.label = source.label;
    has_read_anything_ = true;
    // With several rings, a wait may be for another context than the flood's.
    if (is_full) needs_core_ = cores_ <= scarce_cores && sources_.size() == 1;
    if (must_drop(workspace)) {
      for_each_record(records, [&](const std::uint32_t*, unsigned lanes) { drop_calls(lanes); });
      records.clear();
    }
    if (!records.empty()) ticket = queue_.open(records.size() * sizeof records[0]);
    return is_full ? Progress::full_batch : Progress::some;
  }
  return has_room ? Progress::idle : Progress::no_room;
}

void Reader::note_origin(output::Chunk& chunk, const output::Origin& origin) {
  if (!needs_origins_ && origin.kind == detail::plain_call) return;
  if (!may_hold_back()) may_hold_back_ = true;
  chunk.origins.resize(chunk.call_ends.size());
  chunk.origins.push_back(origin);
}

void Reader::format_batch(Workspace& workspace, output::Queue::Ticket ticket) {
  const auto new_chunk = [&] {
    std::unique_ptr<output::Chunk> fresh = queue_.new_chunk();
    fresh->label = workspace.label;
    return fresh;
  };
  std::unique_ptr<output::Chunk> chunk = new_chunk();
  bool is_dropping = false;
  for_each_record(workspace.records, [&](const std::uint32_t* record, unsigned lanes) {
    workspace.formatter.open(record);
    const bool has_origin = (*record & detail::origin_flag) != 0;
    for (unsigned lane = 0; lane < lanes; ++lane) {
      if (chunk->text.size() >= chunk_bytes) {
        queue_.add(ticket, std::exchange(chunk, new_chunk()), !workspace.has_watchdog);
        is_dropping = must_drop(workspace);
      }
      if (is_dropping) return drop_calls(lanes - lane);
      if (!workspace.formatter.append_call(lane, chunk->text)) report_cut();
      if (has_origin) note_origin(*chunk, origin_of(record, lanes, lane));
      chunk->end_call();
    }
  });
  if (workspace.records.capacity() > 4 * batch_words) Records().swap(workspace.records);
  queue_.close(ticket, std::move(chunk));
}

Reader::Progress Reader::forward_batch(Workspace& workspace) {
  output::Queue::Ticket ticket = 0;
  const Progress progress = take_batch(workspace, ticket);
  if (progress == Progress::full_batch) call_helpers();
  if (!workspace.records.empty()) format_batch(workspace, ticket);
  return progress;
}

void Reader::call_helpers() {
  if (!has_helpers_.exchange(true)) {
    // The program's thread and the writer need a core each.
    const unsigned helpers = std::min(most_helpers, std::max(cores_, 3U) - 2);
    for (unsigned i = 0; i < helpers; ++i) start_thread([this] { help_forever(); });
  }
  helper_call_.notify_one();
}

Reader::Progress Reader::forward_while_possible(Workspace& workspace) {
  ++busy_threads_;
  Progress last = Progress::idle;
  // Once the ring is empty, going on at once would write a trickle in tiny pieces.
  while (last != Progress::some) {
    const Progress progress = forward_batch(workspace);
    if (progress == Progress::idle) break;
    if (progress == Progress::no_room) {
      queue_.await_room(std::chrono::duration_cast<std::chrono::milliseconds>(longest_sleep));
    } else {
      queue_.wake_writer();
      last = progress;
    }
  }
  --busy_threads_;
  return last;
}

// Not on the thread's stack, which LeakSanitizer cannot see in a forked child.
Reader::Workspace& Reader::lasting_workspace() {
  const Guarded lock(sleep_mutex_);
  return *workspaces_.emplace_back(std::make_unique<Workspace>());
}

void Reader::help_forever() {
  Workspace& workspace = lasting_workspace();
  for (;;) {
    forward_while_possible(workspace);
    std::unique_lock lock(sleep_mutex_);
    helper_call_.wait(lock);
  }
}

void Reader::watch_forever() {
  Workspace& workspace = lasting_workspace();
  for (auto sleep = shortest_sleep;; sleep = std::min(sleep + sleep / 2, longest_sleep)) {
    if (forward_while_possible(workspace) != Progress::idle) sleep = shortest_sleep;
    std::unique_lock lock(sleep_mutex_);
    const bool could_miss_a_flood = has_helpers_ && sleep > longest_nap;
    if (needs_waking_ != could_miss_a_flood) needs_waking_ = could_miss_a_flood;
    watcher_call_.wait_for(lock, sleep, [this] { return woken_; });
    if (std::exchange(woken_, false)) sleep = shortest_sleep;
  }
}

void Reader::wake() {
  const Guarded lock(sleep_mutex_);
  needs_waking_ = false;
  woken_ = true;
  watcher_call_.notify_one();
}

}  // namespace cuda_printf_safe::channel
