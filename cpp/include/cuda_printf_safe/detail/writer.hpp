// One printf call becomes a record in the ring. C++11.
//
// `Warp` supplies the module's binding and the operations across lanes and on shared memory: see
// device_warp.hpp. Tests run the same code on host threads.
#pragma once

#include "record.hpp"
#include "ring.hpp"

namespace cuda_printf_safe {
namespace detail {

// A kernel pays for the writer's registers on top of its own, so all that outlives a step is here.
// Places are in words from the record's start.
struct CallState {
  const char* format;  // what is not yet in the record
  const unsigned* arguments;
  const char* cursor;  // in the format, on the way to its strings
  const char* text;    // in the current string
  unsigned text_left;  // characters that may still be read
  unsigned text_step;  // bytes a character; 0 between strings
  unsigned argument_word;
  unsigned argument_count;
  unsigned at;           // this lane's next place
  unsigned step;         // to the one after it
  unsigned stop;         // where this lane's strings end in this piece
  unsigned size;         // of the record; 0 while it is being measured
  unsigned format_end;   // of its whole words
  unsigned format_tail;  // the word with the NUL
  unsigned arguments_end;
  unsigned arguments_done;
  unsigned own_end;
  unsigned group;  // the calling lanes
  unsigned first_slot;
  unsigned piece_start;
  unsigned piece_end;
  unsigned header;
  unsigned origin[origin_rows];
};

template <typename Warp>
class Writer {
 public:
  // Returns what CUDA's own does: the number of arguments, or -1 for a null format.
  static CUDA_PRINTF_SAFE_INLINE int print(const char* format, const void* arguments) {
    if (format == nullptr) return -1;
    CallState storage;
    State s = Warp::keep_in_memory(storage, format);
    s.format = format;
    const unsigned kind =
        static_cast<unsigned>(reinterpret_cast<unsigned long long>(arguments) & call_kind_mask);
    s.arguments = reinterpret_cast<const unsigned*>(static_cast<const char*>(arguments) - kind);
    s.argument_count = 0;
    s.group = Warp::active_lanes();
    s.origin[thread_and_kind] = kind << kind_shift;
    s.size = 0;
    s.at = 0;
    s.step = 1;
    s.stop = ~0U;
    rewind(s);
    // The first round only measures. It shares the loop so that the code is there once.
    CUDA_PRINTF_SAFE_ROLLED
    for (;;) {
      put_strings(s);
      if (s.size != 0) {
        commit(s);
        if (s.piece_end == s.size) break;
      } else {
        if (Warp::binding().head == nullptr || !identify(s)) break;
        lay_out(s, split_format(s));
      }
      await_room(s);
      put_all_but_strings(s);
    }
    return static_cast<int>(s.argument_count);
  }

 private:
  using State = volatile CallState&;

  static CUDA_PRINTF_SAFE_INLINE unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }
  static CUDA_PRINTF_SAFE_INLINE unsigned column(State s) { return Warp::rank_in(s.group); }

  template <typename T>
  static CUDA_PRINTF_SAFE_INLINE bool is_within(T value, T low, T high) {
    return value >= low && value <= high;
  }

  // Volatile, so that the bounds do not all take a register at once.
  static CUDA_PRINTF_SAFE_INLINE bool has(const volatile Selection& wanted, const Triple& at,
                                          unsigned long long index) {
    return is_within(index, wanted.first, wanted.last) &&
           is_within(at.x, wanted.low.x, wanted.high.x) &&
           is_within(at.y, wanted.low.y, wanted.high.y) &&
           is_within(at.z, wanted.low.z, wanted.high.z);
  }

  // Notes the call's origin if any lane needs it. False in a lane that is filtered out, which then
  // leaves the group.
  static CUDA_PRINTF_SAFE_INLINE bool identify(State s) {
    const Binding& ring = Warp::binding();
    s.header = 0;
    if (Warp::vote(s.group, (ring.wishes.wants_origins | s.origin[thread_and_kind]) != 0) == 0)
      return true;
    s.header = origin_flag;
    s.origin[grid_id] = Warp::grid_number();
    const unsigned long long block = linear(Warp::block_index(), Warp::grid_size());
    s.origin[block_low] = static_cast<unsigned>(block);
    s.origin[block_high] = static_cast<unsigned>(block >> 32);
    bool prints = has(ring.wishes.blocks, Warp::block_index(), block);
    const unsigned thread = static_cast<unsigned>(linear(Warp::thread_index(), Warp::block_size()));
    s.origin[thread_and_kind] = thread | s.origin[thread_and_kind];
    prints = ring.wishes.wants_origins == 0 ||
             (prints && has(ring.wishes.threads, Warp::thread_index(), thread) &&
              Warp::load(&ring.counters->muted) == 0);
    s.group = Warp::vote(s.group, prints);
    return prints;
  }

  static CUDA_PRINTF_SAFE_INLINE void rewind(State s) {
    s.cursor = s.format;
    s.text_step = 0;
    s.argument_word = 0;
  }

  // Moves on to the next %s, counting arguments on the way. False at the format's end.
  static CUDA_PRINTF_SAFE_INLINE bool open_string(State s) {
    Scanner scan = scan_from(s.cursor);
    unsigned word = s.argument_word;
    unsigned count = 0;
    bool found = false;
    CUDA_PRINTF_SAFE_ROLLED
    while (skip_literal(scan)) {
      const Conversion c = read_conversion(scan);
      if (c.letter == 0) continue;
      const unsigned stars_end = word + star_words(c);
      const unsigned value = value_offset(c, stars_end);
      word = value + value_words(c);
      count += star_words(c) + (c.letter != '%');
      if (c.letter != 's') continue;
      start_string(s, c, stars_end, value);
      found = true;
      break;
    }
    s.cursor = scan.at;
    s.argument_word = word;
    if (s.size == 0) s.argument_count = s.argument_count + count;
    return found;
  }

  static CUDA_PRINTF_SAFE_INLINE void start_string(State s, const Conversion& c, unsigned stars_end,
                                                   unsigned value) {
    const unsigned* arguments = s.arguments;
    const char* text = nullptr;
    if (arguments != nullptr) text = *reinterpret_cast<const char* const*>(arguments + value);
    s.text = text;
    s.text_step = c.size > 0 ? 4 : 1;
    // A negative precision is none, and as a count it is past any limit.
    s.text_left = text == nullptr                ? 0
                  : c.precision == from_argument ? arguments[stars_end - 1]
                                                 : static_cast<unsigned>(c.precision);
  }

  static CUDA_PRINTF_SAFE_INLINE unsigned next_string_word(State s) {
    const char* text = s.text;
    unsigned left = s.text_left;
    const bool wide = s.text_step == 4;
    unsigned word = 0;
    CUDA_PRINTF_SAFE_ROLLED
    for (unsigned shift = 0; shift < 32 && left != 0; shift += 8) {
      const unsigned byte = byte_at(text++);
      word |= byte << shift;
      if (!wide) left = byte != 0 ? left - 1 : 0;
    }
    s.text = text;
    s.text_left = wide ? left - 1 : left;
    if ((wide ? word : word >> 24) == 0) s.text_step = 0;
    return word;
  }

  // Goes as far as the piece allows. A string that grew since it was measured is cut.
  static CUDA_PRINTF_SAFE_INLINE void put_strings(State s) {
    CUDA_PRINTF_SAFE_ROLLED
    for (; s.at < s.stop; s.at = s.at + s.step) {
      if (s.text_step == 0 && !open_string(s)) break;
      const unsigned word = next_string_word(s);
      if (s.size != 0) {
        Pen pen = pen_of(s);
        put(pen, word);
      } else if (s.at >= largest_call_rows) {
        s.text_step = 0;  // measure no more of it
      }
    }
  }

  // The cursor is on the format's NUL. Returns the number of whole words before its word.
  static CUDA_PRINTF_SAFE_INLINE unsigned split_format(State s) {
    const char* end = s.cursor;
    const unsigned bytes = static_cast<unsigned>(end - s.format);
    unsigned tail = 0;
    CUDA_PRINTF_SAFE_ROLLED
    for (unsigned left = bytes % 4; left != 0; --left) tail = tail << 8 | byte_at(--end);
    s.format_tail = tail;
    return bytes / 4;
  }

  // `at` has counted the rows of the strings.
  static CUDA_PRINTF_SAFE_INLINE void lay_out(State s, unsigned format_rows) {
    const unsigned group = s.group;
    const unsigned lanes = Warp::count(group);
    const unsigned tail_row = leading_rows(s.header) + format_rows;
    const unsigned string_row = tail_row + 1 + s.argument_word;
    const unsigned own_rows = smaller(string_row + s.at, largest_call_rows);
    s.format_end = tail_row * lanes;
    s.arguments_end = string_row * lanes;
    s.own_end = own_rows * lanes;
    const unsigned rows = Warp::largest(group, own_rows);
    s.header = s.header | make_header(rows, lanes);
    s.size = rows * lanes;
    s.step = lanes;
    s.at = Warp::rank_in(group);
    s.arguments_done = 0;
    s.piece_end = 0;
    rewind(s);
  }

  // Takes the record's slots, the first time, and waits until the next piece fits.
  // Every earlier slot belongs to a warp that is running, so the reader always makes room.
  static CUDA_PRINTF_SAFE_INLINE void await_room(State s) {
    const Binding& ring = Warp::binding();
    const unsigned start = s.piece_end;
    const unsigned end = smaller(s.size, start + ring.slot_count / 2 * slot_words);
    s.piece_start = start;
    s.piece_end = end;
    s.stop = smaller(s.own_end, end);
    unsigned first = 0;
    if (column(s) == 0) {
      RingCounters* const counters = ring.counters;
      first = start == 0 ? Warp::add(&counters->next, slots_for(s.size)) : s.first_slot;
      CUDA_PRINTF_SAFE_ROLLED
      for (;;) {
        const unsigned limit = Warp::load(&counters->limit);
        if (!is_before(limit, first + slots_for(end))) break;
        // Only the warp whose slots hold the limit asks the host, so the limit never moves back.
        if (!is_before(limit, first)) {
          Warp::store(&ring.head->blocked_at, limit);
          Warp::store(&counters->limit, Warp::load(&ring.head->limit));
        } else {
          Warp::pause();
        }
      }
    }
    s.first_slot = Warp::from_lowest(s.group, s.group, first);
  }

  // Most of a short call's time goes to its first rows, so their loops keep this in registers.
  struct Pen {
    unsigned* words;
    unsigned mask, start, step, at;
  };

  static CUDA_PRINTF_SAFE_INLINE void put(Pen& pen, unsigned word) {
    pen.words[(pen.start + pen.at) & pen.mask] = word;
    pen.at += pen.step;
  }

  static CUDA_PRINTF_SAFE_INLINE Pen pen_of(State s) {
    const Binding& ring = Warp::binding();
    return {ring.words, word_mask(ring), s.first_slot * slot_words, s.step, s.at};
  }

  // They always fit in the first piece.
  static CUDA_PRINTF_SAFE_INLINE void put_header_and_origin(State s, Pen& pen) {
    put(pen, s.header);
    CUDA_PRINTF_SAFE_ROLLED
    for (unsigned row = 1; row != leading_rows(s.header); ++row) put(pen, s.origin[row - 1]);
  }

  static CUDA_PRINTF_SAFE_INLINE void put_format(State s, Pen& pen) {
    const char* at = s.format;
    CUDA_PRINTF_SAFE_ROLLED
    for (const unsigned end = smaller(s.piece_end, s.format_end); pen.at < end; at += 4) {
      put(pen, byte_at(at) | byte_at(at + 1) << 8 | byte_at(at + 2) << 16 | byte_at(at + 3) << 24);
    }
    s.format = at;
    if (pen.at < smaller(s.piece_end, s.format_end + pen.step)) put(pen, s.format_tail);
  }

  static CUDA_PRINTF_SAFE_INLINE void put_arguments(State s, Pen& pen) {
    const unsigned* const arguments = s.arguments;
    unsigned done = s.arguments_done;
    CUDA_PRINTF_SAFE_ROLLED
    for (const unsigned end = smaller(s.piece_end, s.arguments_end); pen.at < end; ++done) {
      put(pen, arguments != nullptr ? arguments[done] : 0);
    }
    s.arguments_done = done;
  }

  static CUDA_PRINTF_SAFE_INLINE void put_all_but_strings(State s) {
    Pen pen = pen_of(s);
    if (pen.at < pen.step) put_header_and_origin(s, pen);
    put_format(s, pen);
    put_arguments(s, pen);
    s.at = pen.at;
  }

  static CUDA_PRINTF_SAFE_INLINE void commit(State s) {
    const Binding& ring = Warp::binding();
    const unsigned first = s.first_slot;
    const unsigned end = slots_for(s.piece_end);
    const unsigned last = first + end - 1;
    Warp::store(&ring.head->entered[segment_of(ring, last) % segment_count], last);
    Warp::meet(s.group);
    CUDA_PRINTF_SAFE_ROLLED
    for (unsigned slot = s.piece_start / slot_words + column(s); slot < end; slot += s.step) {
      Warp::publish(tag_of(ring, first + slot), make_tag(first + slot, slot == 0));
    }
    Warp::meet(s.group);  // a lane that has no tag to write may be about to trap
  }
};

}  // namespace detail
}  // namespace cuda_printf_safe
