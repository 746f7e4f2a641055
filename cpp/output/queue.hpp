// Threads format batches side by side; this puts their text back in order for the sink.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "output/sink.hpp"

namespace cuda_printf_safe::output {

class Queue {
 public:
  using Ticket = std::uint64_t;

  explicit Queue(Sink& sink) : sink_(sink) {}

  // Takes the next place in the output for a batch that occupies `bytes` until it is closed.
  Ticket open(std::size_t bytes);
  std::unique_ptr<Chunk> new_chunk();
  // A part of the batch's text. If it `may_block`, it does so while the queue is full, to bound a
  // batch's memory.
  void add(Ticket ticket, std::unique_ptr<Chunk> chunk, bool may_block);
  // The last part. Follow it with wake_writer or drain.
  void close(Ticket ticket, std::unique_ptr<Chunk> chunk);

  bool is_empty() const { return unwritten_batches_ == 0; }
  std::size_t bytes_held();
  // Also true while the program holds the stream's lock: it may be waiting for the kernel.
  bool has_room();
  void await_room(std::chrono::milliseconds limit);

  // The writing thread's work; it never returns.
  [[noreturn]] void write_forever();
  void wake_writer() { ready_.notify_one(); }

  // Returns when all batches opened so far are written. The caller writes where it can, which is
  // quicker than waking a thread and works when it holds the stream's lock itself.
  void drain();

 private:
  struct Batch {
    std::size_t bytes;
    std::vector<std::unique_ptr<Chunk>> chunks;
    std::size_t chunks_written = 0;
    bool closed = false;
  };
  using Lock = std::unique_lock<std::mutex>;

  Batch& enqueue(Ticket ticket, std::unique_ptr<Chunk> chunk);
  bool room_left() const;
  bool can_write() const;
  bool write_next(Lock& lock, bool without_stream_lock);
  void note_hold(bool is_held);
  void recycle(std::unique_ptr<Chunk> chunk);

  Sink& sink_;
  std::mutex mutex_;
  std::condition_variable ready_;
  std::condition_variable written_;
  std::deque<Batch> batches_;
  std::vector<std::unique_ptr<Chunk>> spare_;
  Ticket first_ = 0;
  std::atomic<std::size_t> unwritten_batches_{0};  // for those without the lock
  std::size_t bytes_ = 0;
  bool writing_ = false;
  std::optional<std::chrono::steady_clock::time_point> stream_held_since_;
  bool stream_is_held_ = false;  // for more than a moment
};

}  // namespace cuda_printf_safe::output
