#include "render/prototype.h"

#include "render/tasks.h"
#include "shape/pose_bank.h"

namespace throng::render {
namespace {

template <typename Point>
float flex_of(std::span<const Point> open, std::span<const Point> close) {
  float most = 0;
  for (size_t index = 0; index < close.size(); ++index)
    most = std::max(most, length_squared(Vec3(close[index] - open[index])));
  return std::sqrt(most);
}

}  // namespace

Prototype::Prototype(Device device, std::shared_ptr<const shape::Body> body)
    : device_(std::move(device)),
      body_(std::move(body)),
      sieve_(body_->sieve(body_->mesh)),
      close_up_sieve_(body_->close_up ? body_->sieve(*body_->close_up) : nullptr),
      bank_(body_->spine ? shape::pose_bank::size : 0) {
  rest_ = rest_form();
  if (body_->close_up) close_up_rest_ = make_form(*body_->close_up, body_->close_up->rest);
}

Form Prototype::rest_form() const {
  const shape::Mesh& mesh = body_->mesh;
  if (const std::optional<shape::Flesh>& flesh = body_->flesh; flesh && flex_of<Vec3>(flesh->open, flesh->close) > 0)
    return make_form(mesh, mesh.rest, flesh->open, flesh->close);
  if (!body_->strands) return make_form(mesh, mesh.rest);
  const shape::Strands& strands = *body_->strands;
  Form form{&mesh, nullptr, {}, {}, {}, flex_of<Vec4>(strands.open, strands.close)};
  for (size_t node = 0; node < strands.open.size(); ++node) {
    const Vec4 middle = strands.midway(node);
    form.bounds.grow({Vec3(middle) - middle.w, Vec3(middle) + middle.w});
  }
  form.tracer = Tracer(device_, strands.links, strands.open, form.flex > 0 ? strands.close : std::span<const Vec4>());
  return form;
}

void Prototype::join_crowd() {
  if (sites_) return;
  stand_in_ = fit_ellipsoids(body_->mesh, rest_.tracer);
  shares_ = sites_.emplace(body_->mesh, spots_.emplace(body_->mesh)).shares(body_->mesh, rest_.tracer);
  if (const std::optional<shape::Mesh>& fine = body_->close_up) {
    close_up_spots_.emplace(*fine);
    close_up_shares_ = sites_->shares(*fine, close_up_rest_.tracer);
  }
}

Form Prototype::make_form(const shape::Mesh& mesh, shape::Vertices vertices, std::span<const Vec3> open,
                          std::span<const Vec3> close) const {
  Form form{&mesh, &mesh == &body_->mesh ? &shares_ : &close_up_shares_, std::move(vertices), {}, {}};
  for (const Vec3 position : form.vertices.positions) form.bounds.grow(position);
  form.flex = flex_of(open, close);
  const Form& like = &mesh == &body_->mesh ? rest_ : close_up_rest_;
  form.tracer =
      Tracer(device_, mesh.triangles, open.empty() ? std::span<const Vec3>(form.vertices.positions) : open, close,
             &mesh == &body_->mesh ? &sieve_ : &close_up_sieve_, like.mesh != nullptr ? &like.tracer : nullptr);
  return form;
}

const Form& Prototype::banked(shape::Stroke stroke) {
  if (bank_.empty()) return rest_;
  // The whole bank of a heavy model would not fit in memory, so it has fewer bends.
  if (const float steps = std::floor(static_cast<float>(body_->mesh.triangles.size()) / 4000); steps > 1)
    stroke.bend = std::round(stroke.bend / (steps * shape::pose_bank::bend_step)) * steps * shape::pose_bank::bend_step;
  const size_t slot = shape::pose_bank::slot(stroke);
  if (!bank_[slot]) {
    bank_[slot] = std::make_unique<Form>();
    unbuilt_.push_back(slot);
  }
  return *bank_[slot];
}

void Prototype::build_banked() {
  run_tasks(unbuilt_.size(), [&](size_t index) {
    const size_t slot = unbuilt_[index];
    *bank_[slot] = make_form(body_->mesh, body_->pose(body_->mesh, shape::pose_bank::stroke(slot)));
  });
  unbuilt_.clear();
}

Form Prototype::posed(const stage::Pose& open, const stage::Pose& close, bool close_up) const {
  const shape::Mesh& mesh = close_up && body_->close_up ? *body_->close_up : body_->mesh;
  const auto vertices = [&](const stage::Pose& pose) {
    return body_->pose(mesh, pose.stroke, pose.posture ? *pose.posture : shape::Posture{});
  };
  if (open.stroke == close.stroke && open.posture == close.posture) return make_form(mesh, vertices(open));
  const shape::Vertices first = vertices(open);
  const shape::Vertices last = vertices(close);
  shape::Vertices middle = first;
  for (size_t vertex = 0; vertex < first.positions.size(); ++vertex) {
    middle.positions[vertex] = 0.5F * (first.positions[vertex] + last.positions[vertex]);
    middle.normals[vertex] = normalize_or(first.normals[vertex] + last.normals[vertex], world_up);
  }
  return make_form(mesh, std::move(middle), first.positions, last.positions);
}

}  // namespace throng::render
