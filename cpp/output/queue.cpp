#include "output/queue.hpp"

namespace cuda_printf_safe::output {
namespace {

using namespace std::chrono_literals;
using Time = std::chrono::steady_clock;

constexpr std::size_t queue_capacity = std::size_t{6} << 20;
constexpr std::size_t most_spare_chunks = 32;
constexpr std::size_t largest_spare_chunk = std::size_t{512} << 10;
// A host's printf holds the stream's lock for a moment, and is no reason to let the queue grow.
constexpr auto brief_hold = 20ms;
constexpr auto longest_hold = 2s;
constexpr auto retry_pause = 100us;

}  // namespace

Queue::Ticket Queue::open(std::size_t bytes) {
  const Lock lock(mutex_);
  bytes_ += bytes;
  batches_.push_back({bytes, {}});
  ++unwritten_batches_;
  return first_ + batches_.size() - 1;
}

std::unique_ptr<Chunk> Queue::new_chunk() {
  const Lock lock(mutex_);
  if (spare_.empty()) return std::make_unique<Chunk>();
  std::unique_ptr<Chunk> chunk = std::move(spare_.back());
  spare_.pop_back();
  return chunk;
}

void Queue::recycle(std::unique_ptr<Chunk> chunk) {
  if (spare_.size() >= most_spare_chunks || chunk->text.capacity() > largest_spare_chunk) return;
  chunk->clear();
  spare_.push_back(std::move(chunk));
}

Queue::Batch& Queue::enqueue(Ticket ticket, std::unique_ptr<Chunk> chunk) {
  Batch& batch = batches_[ticket - first_];
  bytes_ += chunk->text.size();
  batch.chunks.push_back(std::move(chunk));
  return batch;
}

void Queue::add(Ticket ticket, std::unique_ptr<Chunk> chunk, bool may_block) {
  Lock lock(mutex_);
  const Batch& batch = enqueue(ticket, std::move(chunk));
  wake_writer();
  if (!may_block) return;
  // The first batch must go on once its text is out, however much the others hold.
  written_.wait(lock, [&] { return room_left() || batch.chunks_written == batch.chunks.size(); });
}

void Queue::close(Ticket ticket, std::unique_ptr<Chunk> chunk) {
  const Lock lock(mutex_);
  Batch& batch = enqueue(ticket, std::move(chunk));
  bytes_ -= batch.bytes;
  batch.closed = true;
}

std::size_t Queue::bytes_held() {
  const Lock lock(mutex_);
  return bytes_;
}

bool Queue::room_left() const { return bytes_ < queue_capacity || stream_is_held_; }

bool Queue::has_room() {
  const Lock lock(mutex_);
  return room_left();
}

void Queue::await_room(std::chrono::milliseconds limit) {
  Lock lock(mutex_);
  written_.wait_for(lock, limit, [this] { return room_left(); });
}

bool Queue::can_write() const {
  return !writing_ && !batches_.empty() &&
         batches_.front().chunks_written < batches_.front().chunks.size();
}

void Queue::note_hold(bool is_held) {
  if (!is_held) {
    stream_held_since_.reset();
  } else if (!stream_held_since_) {
    stream_held_since_ = Time::now();
  }
  stream_is_held_ = stream_held_since_ && Time::now() - *stream_held_since_ > brief_hold;
}

bool Queue::write_next(Lock& lock, bool without_stream_lock) {
  Batch& batch = batches_.front();
  const Chunk& chunk = *batch.chunks[batch.chunks_written];
  writing_ = true;
  lock.unlock();
  const Sink::Attempt attempt = sink_.write(chunk, without_stream_lock);
  lock.lock();
  writing_ = false;
  note_hold(attempt == Sink::Attempt::stream_is_held);
  const bool wrote = attempt == Sink::Attempt::done;
  if (wrote) {
    bytes_ -= chunk.text.size();
    recycle(std::move(batch.chunks[batch.chunks_written++]));
    if (batch.closed && batch.chunks_written == batch.chunks.size()) {
      batches_.pop_front();
      ++first_;
      --unwritten_batches_;
    }
  }
  written_.notify_all();
  return wrote;
}

void Queue::write_forever() {
  Lock lock(mutex_);
  for (;;) {
    ready_.wait(lock, [this] { return can_write(); });
    while (can_write() && !write_next(lock, false)) {
      ready_.wait_for(lock, stream_is_held_ ? 10 * retry_pause : retry_pause);
    }
  }
}

void Queue::drain() {
  Lock lock(mutex_);
  const Ticket end = first_ + batches_.size();
  Time::duration held_for{};
  while (first_ < end) {
    const auto began = Time::now();
    if (can_write() && write_next(lock, held_for > longest_hold)) continue;
    wake_writer();  // it notices a held stream, and makes room for the threads that we wait for
    written_.wait_for(lock, writing_ ? 100 * retry_pause : retry_pause);
    if (stream_is_held_) held_for += Time::now() - began;
  }
  if (can_write()) wake_writer();
}

}  // namespace cuda_printf_safe::output
