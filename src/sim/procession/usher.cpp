#include "sim/procession/usher.h"

namespace throng::sim {
namespace {

Box extent_of(const Guest& guest, const Pins& pins) {
  return shape::Physique(guest.heritage.express(pins)).at_rest().bounds();
}

int between(Key key, Int2 range) {
  return range.x + static_cast<int>(key.bits() % static_cast<uint32_t>(range.y - range.x + 1));
}

}  // namespace

int32_t Usher::choose_group(const ProcessionPlan& plan) const {
  float total = 0;
  for (const auto& group : plan.groups) total += group.value.weight;
  float left = total * key_.with("group").with(next_party_).uniform();
  for (size_t index = 0; index < plan.groups.size(); ++index)
    if ((left -= plan.groups[index].value.weight) < 0) return static_cast<int32_t>(index);
  return Guest::no_group;
}

std::vector<Guest> Usher::new_party(const ProcessionPlan& plan, int32_t group) {
  const PartyPlan kind = group == Guest::no_group ? PartyPlan() : plan.groups.at(group).value;
  const uint32_t party = next_party_++;
  const Key key = key_.with("party").with(party);
  const int adults = between(key.with("adults"), kind.adults);
  const int count = adults + between(key.with("children"), kind.children);
  std::vector<Guest> members;
  for (int member = 0; member < count; ++member) {
    const Key own = key.with(member);
    // An adult leads, the children follow, and any other adults bring up the rear.
    const bool child = member >= std::min(adults, 1) && member < count - std::max(0, adults - 1);
    const float growth = child ? own.with("growth").between(0.42F, 0.7F) : 1;
    Heritage heritage = members.empty() ? Heritage::stranger(own, growth)
                                        : members.back().heritage.relative({}, own, kind.mutation, growth);
    // By the golden angle from party to party, so that no two in a row are taken for one family.
    if (members.empty())
      heritage.turn_hue(unit_float(key_.bits() + party * 0x61c88647U) + own.with("hue").between(0, 0.1F));
    const float lean = member % 2 == 1 ? radians(kind.lean) : (member + 1 < count ? -radians(kind.lean) : 0);
    members.push_back({heritage, members.empty() ? heritage : members[0].heritage, party, group, kind.spacing, lean});
  }
  return members;
}

float Usher::room_before(const ProcessionPlan& plan, const Guest& guest, const Walker& ahead) const {
  if (guest.party == ahead.guest.party) return guest.spacing + Tie::length;
  return Tie::length + plan.flow.gap * key_.with("gap").with(guest.party).between(0.4F, 1.6F);
}

void Usher::add(const ProcessionPlan& plan, const Guest& guest, Vec2 place, Walkers& walkers) {
  const auto ahead = std::ranges::find_if(
      walkers, [&](const Walker& other) { return other.mode != Mode::lift && other.position().x > place.x; });
  Walker walker(guest, plan.characters, next_id_++, place, plan.belt.speed);
  // It steps on in time with the one ahead, who may be holding up the queue.
  if (ahead != walkers.end() && ahead->back() - walker.front() < 0.5F) {
    walker.stride = std::min(0.0F, ahead->stride);
    walker.velocities.fill({plan.belt.speed + walker.stride, 0});
    walker.measure();
  }
  walkers.insert(ahead, walker);
  if (!cued_) previous_ = guest.heritage;
}

void Usher::fill(const ProcessionPlan& plan, Walkers& walkers) {
  while (plan.flow.automatic) {
    if (waiting_.empty()) waiting_ = new_party(plan, choose_group(plan));
    const Guest& guest = waiting_.front();
    const float edge =
        walkers.empty() ? 0.5F * plan.belt.length : walkers[0].back() - room_before(plan, guest, walkers[0]);
    const float place = edge - extent_of(guest, plan.characters).high.x;
    if (place < -0.5F * plan.belt.length) break;
    add(plan, guest, {place, 0}, walkers);
    waiting_.erase(waiting_.begin());
  }
  announced_ = next_id_;
}

Heritage Usher::parent_for(const ProcessionPlan& plan, const Action& action, const Walkers& walkers) const {
  if (!action.name.empty()) return {static_cast<int32_t>(index_of(plan.characters, action.name))};
  for (const Walker& walker : walkers)
    if (action.id && walker.id == static_cast<uint32_t>(*action.id)) return walker.guest.heritage;
  return previous_;
}

// Into the nearest gap that is wide enough.
bool Usher::drop_in(const ProcessionPlan& plan, const std::vector<Guest>& party, float place, Walkers& walkers) {
  constexpr float margin = 0.12F;
  constexpr float height = 3.5F;
  float width = margin;
  for (const Guest& guest : party) width += extent_of(guest, plan.characters).size().x + margin;
  float front = infinity;
  float low = -0.5F * plan.belt.length;
  for (size_t index = 0; index <= walkers.size(); ++index) {
    const bool last = index == walkers.size();
    if (!last && walkers[index].box.low.y > height + 4) continue;
    const float high = last ? 0.5F * plan.belt.length : walkers[index].back();
    const bool splits = !last && index > 0 && walkers[index - 1].guest.party == walkers[index].guest.party;
    const float nearest = std::min(std::max(place + 0.5F * width, low + width), high);
    if (high - low >= width && !splits &&
        std::abs(nearest - 0.5F * width - place) < std::abs(front - 0.5F * width - place))
      front = nearest;
    if (!last) low = std::max(low, walkers[index].front());
  }
  if (front == infinity) return false;
  for (const Guest& guest : party) {
    const Box extent = extent_of(guest, plan.characters);
    add(plan, guest, {front - margin - extent.high.x, height}, walkers);
    front -= margin + extent.size().x;
  }
  return true;
}

void Usher::invite(const ProcessionPlan& plan, const Action& action, Walkers& walkers) {
  int32_t group = Guest::no_group;
  if (action.kind == "group")
    group = action.name.empty() ? choose_group(plan) : static_cast<int32_t>(index_of(plan.groups, action.name));
  std::vector<Guest> party = new_party(plan, group);
  const Heritage parent = parent_for(plan, action, walkers);
  if (action.kind == "spawn" && !action.name.empty()) party[0].heritage = parent;
  if (action.kind == "sibling")
    party[0].heritage = parent.relative(plan.characters, key_.with("sibling").with(party[0].party),
                                        action.mutation.value_or(0.1F), parent.growth);
  previous_ = party.back().heritage;
  cued_ = true;
  if (action.x && drop_in(plan, party, plan.belt.way() * (*action.x - plan.belt.center.x), walkers)) return;
  // Ahead of a party that has not begun to enter, if nobody asked for that one.
  const bool unasked =
      !waiting_.empty() && waiting_[0].asked == 0 &&
      std::ranges::none_of(walkers, [&](const Walker& walker) { return walker.guest.party == waiting_[0].party; });
  if (unasked) waiting_.clear();
  for (Guest& guest : party) guest.asked = 1;
  waiting_.insert(waiting_.end(), party.begin(), party.end());
}

void Usher::admit(Walkers& walkers, const Turn& turn) {
  const ProcessionPlan& plan = turn.plan;
  if (waiting_.empty() && plan.flow.automatic) waiting_ = new_party(plan, choose_group(plan));
  if (!waiting_.empty()) {
    const Guest& guest = waiting_.front();
    const float start = -0.5F * plan.belt.length;
    const auto ahead = std::ranges::find_if(
        walkers, [](const Walker& other) { return other.mode != Mode::lift || other.box.low.y < 3; });
    const float wanted = ahead == walkers.end() ? 0 : room_before(plan, guest, *ahead);
    const float room = ahead == walkers.end()
                           ? infinity
                           : ahead->back() - start - (guest.asked != 0 ? std::min(wanted, 0.5F) : wanted);
    const bool begun = ahead != walkers.end() && ahead->guest.party == guest.party;
    if ((plan.flow.automatic || guest.asked != 0 || begun) && room > 0 &&
        room > extent_of(guest, plan.characters).high.x) {
      add(plan, guest, {start, 0}, walkers);
      waiting_.erase(waiting_.begin());
    }
  }
  for (const Walker& walker : announced_ < next_id_ ? std::span(walkers) : std::span<Walker>())
    if (walker.id >= announced_) turn.report("enter", walker);
  announced_ = next_id_;
}

void Usher::save(ByteWriter& out) const {
  out.put(std::array<uint32_t, 4>{next_id_, next_party_, announced_, cued_ ? 1U : 0U});
  out.put(previous_);
  out.put_list<Guest>(waiting_);
}

void Usher::load(ByteReader& in) {
  for (uint32_t* count : {&next_id_, &next_party_, &announced_}) *count = in.get<uint32_t>();
  cued_ = in.get<uint32_t>() != 0;
  previous_ = in.get<Heritage>();
  waiting_ = in.get_list<Guest>();
}

}  // namespace throng::sim
