#include "render/cast.h"

#include "render/tasks.h"

namespace throng::render {
namespace {

shape::Stroke middle_stroke(const stage::Instance& instance) {
  return {0.5F * (instance.open.stroke.phase + instance.close.stroke.phase),
          0.5F * (instance.open.stroke.bend + instance.close.stroke.bend)};
}

// Few poses stay in the processor's cache.
shape::Stroke coarsened(shape::Stroke stroke, const Effort& effort) {
  return effort.hasty() ? shape::Stroke{std::round(8 * stroke.phase) / 8, std::round(2 * stroke.bend) / 2} : stroke;
}

int32_t traits_of(const Actor& actor, const stage::Material& material, const Acuity& acuity) {
  // Pixels of blur beyond which a few moments show as grain.
  constexpr float grainy_blur = 10;
  constexpr float smoothest_from_probes = 0.2F;
  const shape::Body& body = actor.prototype->body();
  const bool plump = actor.role == Role::soft && !(body.flesh && body.flesh->thin);
  const bool fine = actor.instance->open.posture && actor.instance->open.posture->play;
  const bool leafy = !body.finishes.empty() && body.finishes[0].translucency > 0;
  const auto where = [](bool so, int32_t bit) { return so ? bit : 0; };
  return trait::of(actor.role) | where(plump, trait::plump) | where(body.strands.has_value(), trait::hairy) |
         where(body.flesh.has_value(), trait::fleshy) | where(body.smooth && !body.strands, trait::smooth) |
         where(actor.prototype->sheer(), trait::sheer) |
         where(actor.role == Role::scenery || (actor.role == Role::soft && !(material.coat && plump)) ||
                   material.roughness < smoothest_from_probes,
               trait::traces_mirror) |
         where(fine, trait::fine) |
         where(actor.travel() > grainy_blur * acuity.footprint(actor.position) ||
                   (actor.role == Role::crowd && material.mirror > 0),
               trait::grainy) |
         where(material.grain.has_value(), trait::speckled) | where(material.vivid() || fine || leafy, trait::vivid);
}

}  // namespace

float Actor::travel() const {
  const shape::Placement& open = instance->open.placement;
  const shape::Placement& close = instance->close.placement;
  const float flex = form->flex * scale;
  if (open == close) return flex;
  // About half the angle turned, which swings the ends of the body.
  const float half_turn =
      std::min(glm::length(open.rotation - close.rotation), glm::length(open.rotation + close.rotation));
  return glm::length(close.position - open.position) + half_turn * length + flex;
}

Cast::Cast(const Device& device, const stage::Snapshot& snapshot, const Acuity& acuity, const Effort& effort,
           Prototypes& prototypes)
    : snapshot_(snapshot) {
  add_actors(device, prototypes);
  choose_roles(acuity);
  pose_actors(acuity, effort, prototypes);
  note_traits(acuity);

  const auto copy_of = [&](size_t index) {
    const Actor& actor = actors_[index];
    return Troupe::Copy{&actor.form->tracer, actor.instance->open.placement, actor.instance->close.placement,
                        static_cast<uint32_t>(index)};
  };
  tracer_ = Troupe(device, actors_.size(), copy_of);
  std::vector<size_t> scenery;
  bool crowded = false;
  for (size_t index = 0; index < actors_.size(); ++index) {
    if (actors_[index].is(trait::broad)) scenery.push_back(index);
    crowded = crowded || actors_[index].role == Role::crowd;
  }
  if (crowded && !effort.hasty())
    scenery_ = Troupe(device, scenery.size(), [&](size_t index) { return copy_of(scenery[index]); });
}

std::vector<uint32_t> Cast::in_role(Role role) const {
  std::vector<uint32_t> chosen;
  for (uint32_t index = 0; index < actors_.size(); ++index)
    if (actors_[index].role == role) chosen.push_back(index);
  return chosen;
}

void Cast::add_actors(const Device& device, Prototypes& prototypes) {
  std::erase_if(prototypes, [](const auto& entry) { return !entry.second || entry.second->forsaken(); });
  std::vector<const stage::Batch*> fresh;
  for (const stage::Batch& batch : snapshot_.batches)
    if (prototypes.try_emplace(batch.body.get()).second) fresh.push_back(&batch);
  run_tasks(fresh.size(), [&](size_t index) {
    const std::shared_ptr<const shape::Body>& body = fresh[index]->body;
    prototypes.at(body.get()) = std::make_unique<Prototype>(device, body);
  });
  size_t count = 0;
  for (const stage::Batch& batch : snapshot_.batches) count += batch.instances.size();
  actors_.resize(count);
  Actor* next = actors_.data();
  for (uint32_t index = 0; index < snapshot_.batches.size(); ++index) {
    const stage::Batch& batch = snapshot_.batches[index];
    const Prototype* const prototype = prototypes.at(batch.body.get()).get();
    const Role role = batch.dust ? Role::dust : batch.body->flesh || batch.body->strands ? Role::soft : Role::crowd;
    run_chunks(batch.instances.size(), 2048, [&](size_t begin, size_t end) {
      for (size_t one = begin; one < end; ++one) {
        const stage::Instance& instance = batch.instances[one];
        const shape::Placement middle = shape::blend(instance.open.placement, instance.close.placement, 0.5F);
        next[one] = {glm::mat3_cast(middle.rotation),
                     middle.position,
                     middle.scale,
                     prototype->length() * middle.scale,
                     index,
                     0,
                     nullptr,
                     prototype,
                     &instance,
                     role};
      }
    });
    next += batch.instances.size();
  }
}

// A few dozen probes do for a swimmer, and for one of many props that is small in the picture.
// But a body much larger than the rest is too poorly drawn by the crowd's depth maps.
void Cast::choose_roles(const Acuity& acuity) {
  constexpr size_t fewest_props = 64;
  constexpr float widest_prop = 0.3F;
  constexpr float widest_ratio = 8;
  constexpr size_t most_giants_of_a_kind = 300;
  std::vector<float> lengths;
  for (Actor& actor : actors_) {
    if (actor.role != Role::crowd) continue;
    const stage::Batch& batch = snapshot_.batches[actor.batch];
    const bool few = batch.grounded || batch.instances.size() < fewest_props;
    if (!actor.prototype->body().spine &&
        (few || actor.length > widest_prop * glm::length(actor.center() - acuity.eye)))
      actor.role = Role::scenery;
    else
      lengths.push_back(actor.length);
  }
  if (lengths.empty()) return;
  const float median = quantile(lengths, 0.5F);
  for (Actor& actor : actors_) {
    if (actor.role != Role::crowd) continue;
    const stage::Batch& batch = snapshot_.batches[actor.batch];
    const bool few = batch.instances.size() <= most_giants_of_a_kind;
    if (actor.length > widest_ratio * median || ((actor.instance->open.posture || batch.ridden) && few))
      actor.role = actor.prototype->body().spine ? Role::giant : Role::scenery;
  }
}

void Cast::note_traits(const Acuity& acuity) {
  run_chunks(actors_.size(), 4096, [&](size_t begin, size_t end) {
    for (Actor& actor : std::span(actors_).subspan(begin, end - begin))
      actor.traits = traits_of(actor, material(actor), acuity);
  });
}

void Cast::pose_actors(const Acuity& acuity, const Effort& effort, Prototypes& prototypes) {
  constexpr size_t most_close_ups = 400;
  // The largest in the picture come first.
  std::vector<std::pair<float, size_t>> near;
  std::vector<std::pair<float, size_t>> posed;
  Prototype* last = nullptr;
  for (size_t index = 0; index < actors_.size(); ++index) {
    Actor& actor = actors_[index];
    if (actor.prototype != last) last = prototypes.at(&actor.prototype->body()).get();
    Prototype& prototype = *last;
    if ((trait::of(actor.role) & trait::carries_probes) != 0 && !effort.hasty()) prototype.join_crowd();
    const float smallness = acuity.footprint(actor.position) * effort.close_up_length / actor.length;
    const bool ridden = snapshot_.batches[actor.batch].ridden;
    if (actor.prototype->body().spine && (actor.role == Role::giant || actor.instance->open.posture || ridden) &&
        actor.length >= effort.least_posed_length * acuity.footprint(actor.position)) {
      posed.emplace_back(ridden ? 1 : smallness, index);
      continue;
    }
    const bool tiny = 6 * actor.length < effort.least_posed_length * acuity.footprint(actor.position);
    actor.form = &prototype.banked(tiny ? shape::Stroke{} : coarsened(middle_stroke(*actor.instance), effort));
    if (actor.prototype->body().spine && smallness < 1) near.emplace_back(smallness, index);
  }
  for (const auto& entry : prototypes) entry.second->build_banked();
  std::ranges::sort(near);
  posed.insert(posed.end(), near.begin(), near.begin() + static_cast<ptrdiff_t>(std::min(near.size(), most_close_ups)));
  posed_.resize(posed.size());
  run_tasks(posed.size(), [&](size_t index) {
    Actor& actor = actors_[posed[index].second];
    posed_[index] = actor.prototype->posed(actor.instance->open, actor.instance->close, posed[index].first < 1);
    actor.form = &posed_[index];
  });
}

}  // namespace throng::render
