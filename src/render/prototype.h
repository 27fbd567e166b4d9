#pragma once

#include "render/ellipsoids.h"
#include "render/probe_sites.h"
#include "stage/snapshot.h"

namespace throng::render {

// One of a body's meshes in one pose, ready to trace.
struct Form {
  const shape::Mesh* mesh = nullptr;
  const std::vector<ProbeSites::Shares>* shares = nullptr;
  // At the middle of the shutter.
  shape::Vertices vertices;
  Box bounds;
  Tracer tracer;
  // The furthest that a vertex moves while the shutter is open.
  float flex = 0;
};

// What the renderer works out about a body once, and keeps from frame to frame.
class Prototype {
 public:
  Prototype(Device device, std::shared_ptr<const shape::Body> body);
  Prototype(const Prototype&) = delete;
  Prototype& operator=(const Prototype&) = delete;

  const shape::Body& body() const { return *body_; }
  // Whether nothing else has the body any more.
  bool forsaken() const { return body_.use_count() == 1; }
  bool sheer() const { return static_cast<bool>(sieve_); }
  const Box& bounds() const { return rest_.bounds; }
  float length() const { return largest(bounds().size()); }

  // Only a body that has joined a crowd has these, and its forms their shares.
  void join_crowd();
  const ProbeSites& sites() const { return *sites_; }
  const Spots& spots(const Form& form) const { return form.mesh == &body_->mesh ? *spots_ : *close_up_spots_; }
  const StandIn& stand_in() const { return stand_in_; }

  // The nearest pose of the bank, or the one pose of a rigid body. It is empty until build_banked() is called.
  const Form& banked(shape::Stroke stroke);
  void build_banked();
  // Exactly, and if wanted in the close-up mesh.
  Form posed(const stage::Pose& open, const stage::Pose& close, bool close_up) const;

 private:
  Form rest_form() const;
  Form make_form(const shape::Mesh& mesh, shape::Vertices vertices, std::span<const Vec3> open = {},
                 std::span<const Vec3> close = {}) const;

  Device device_;
  std::shared_ptr<const shape::Body> body_;
  shape::Sieve sieve_;
  shape::Sieve close_up_sieve_;
  std::vector<ProbeSites::Shares> shares_;
  std::vector<ProbeSites::Shares> close_up_shares_;
  Form rest_;
  // Its close-up mesh at rest, which all the poses of that are made like.
  Form close_up_rest_;
  std::optional<Spots> spots_;
  std::optional<Spots> close_up_spots_;
  std::optional<ProbeSites> sites_;
  StandIn stand_in_{};
  std::vector<std::unique_ptr<Form>> bank_;
  std::vector<size_t> unbuilt_;
};

}  // namespace throng::render
