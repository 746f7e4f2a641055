// A ring that a wild kernel wrote, through the reader, the formatter and the output's stages.
//
// The first byte chooses the style and the ring's state. Each slot then has a byte for its tag, and
// its 128 bytes. What is left over lands on the ring's head.
#include <algorithm>
#include <cstring>

#include "channel/reader.hpp"
#include "target.hpp"

namespace cuda_printf_safe::test {
namespace {

using channel::Ring;

enum Choice : unsigned { style_mask = 15, near_overflow = 16, profiled = 32, wild_head = 64 };
enum Tag : unsigned { continues, starts, missing, wild, tag_mask = 3 };
constexpr std::size_t slot_bytes = detail::slot_words * sizeof(unsigned);

// Readers are never destroyed, so each style has one for all inputs.
channel::Reader& reader_for(unsigned style) {
  static std::FILE* const nowhere = std::fopen("/dev/null", "w");
  static channel::Reader* readers[style_mask + 1];
  if (readers[style] == nullptr) {
    const char* prefix = (style & 1) != 0 ? "{kernel} {device} {block} {thread}: " : "";
    readers[style] = new channel::Reader(
        {[] { return nowhere; }, "nowhere"},
        {*output::parse_prefix(prefix), (style & 2) != 0, (style & 4) != 0, (style & 8) != 0});
  }
  return *readers[style];
}

struct Scribbled {
  std::shared_ptr<Ring> ring;
  std::size_t starts = 0;  // slots that claim to start a record
};

Scribbled scribble(unsigned choice, std::string_view input) {
  Scribbled made{
      std::make_shared<Ring>(Ring::smallest_size, (choice & near_overflow) != 0 ? ~0U : 0)};
  const detail::Binding& ring = made.ring->binding();
  for (unsigned slot = ring.storage.next; input.size() > slot_bytes && slot != ring.storage.limit;
       ++slot, input.remove_prefix(slot_bytes)) {
    const unsigned kind = take_byte(input) & tag_mask;
    unsigned* words = ring.words + (slot * detail::slot_words & word_mask(ring));
    std::memcpy(words, input.data(), slot_bytes);
    if (kind == missing) continue;
    *tag_of(ring, slot) = kind == wild ? words[0] : detail::make_tag(slot, kind == starts);
    ring.head->entered[segment_of(ring, slot) % detail::segment_count] = slot;
    if (kind == starts) ++made.starts;
  }
  if ((choice & wild_head) != 0) input.copy(reinterpret_cast<char*>(ring.head), slot_bytes);
  return made;
}

void check_loss_is_counted(const Scribbled& scribbled) {
  scribbled.ring->abandon_writers();
  std::size_t whole = 0;
  for (channel::Records records; scribbled.ring->take(records, 1);) whole += !records.empty();
  require(whole >= scribbled.starts || scribbled.ring->take_lost_count() > 0,
          "a record arrives, or a loss is counted");
}

}  // namespace

void fuzz(std::string_view input) {
  const unsigned choice = take_byte(input);
  check_loss_is_counted(scribble(choice, input));

  static const output::Label label{"kernel<\"\xFF\">", 1};
  const std::shared_ptr<Ring> ring = scribble(choice, input).ring;
  channel::Reader& reader = reader_for(choice & style_mask);
  if ((choice & profiled) != 0) reader.begin_hold();
  require(reader.add(ring, false, &label), "the reader starts");
  reader.retire(ring);
  if ((choice & profiled) != 0) reader.end_hold();
  reader.flush(output::Release::everything);
}

}  // namespace cuda_printf_safe::test
