#if defined(THRONG_RENDER_CROWD_VIEWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_CROWD_VIEWS_INL_H
#undef THRONG_RENDER_CROWD_VIEWS_INL_H
#else
#define THRONG_RENDER_CROWD_VIEWS_INL_H
#endif

#include <numeric>

#include "base/lists.h"
#include "render/giants.h"
#include "render/thicket.h"
#include "render/wide/sky_map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// What each member of the crowd, and each giant, sees of the sky. It depends on the Snapshot alone, so screens agree at
// their seams.
class CrowdViews {
 public:
  // What a probe's bins come to on a matte surface, out of `whole`: the share of the sky's light that arrives, and the
  // shares of the view and of the sky overhead that are open. Few probes go round a body, and most light is from above.
  // So the first is a line in the height of the normal: this is its value for a level one, and last comes its slope.
  using Probe = int16_t __attribute__((vector_size(8)));
  using Matte = std::array<std::array<Probe, ProbeSites::count>, 2>;
  static constexpr int whole = 255 * 32;

  struct Card {
    // Its place among the crowd and then the giants; and among the near and then the giants, if it has any detail.
    int32_t member;
    int32_t probed;
    float detail;
    // The share of its view that is open.
    float exposure;
  };

  CrowdViews(const Cast& cast, const SkyMap& sky, const Acuity& acuity, const Effort& effort)
      : crowd(cast, cast.in_role(Role::crowd)),
        near(crowd),
        giants(cast.in_role(Role::giant)),
        cards(cast.actors().size()),
        outlooks(crowd.members.size()),
        cast_(cast),
        bins_(bin_lights(sky)) {
    const std::vector<float> details = details_of(cast, crowd, acuity, effort.probed_bodies);
    std::vector<uint32_t> far;
    near.members.clear();
    for (size_t member = 0; member < details.size(); ++member) {
      cards[crowd.members[member]] = {static_cast<int32_t>(member), 0, details[member], 0};
      (details[member] > 0 ? near.members : far).push_back(crowd.members[member]);
    }
    if (!far.empty()) near = Crowd(cast, near.members);
    for (size_t giant = 0; giant < giants.size(); ++giant)
      cards[giants[giant]] = {static_cast<int32_t>(details.size() + giant), 0, 1, 0};
    // The members of a small crowd are seen one by one, and can afford more.
    const std::vector<Vec3> ways = ways_by_bin(outlooks.size() <= 5000 ? 8 : 4);
    run_chunks(outlooks.size(), packet_size, [&](size_t begin, size_t end) { look_past_scenery(ways, begin, end); });
    hide_behind_giants(cast, giants, crowd, outlooks);
    fill_probes(far, acuity, effort);
    if (std::ranges::any_of(details, [](float detail) { return detail < 1; })) look_through_all();
  }

  HWY_INLINE static Quad unpacked(Probe probe) { return real(__builtin_convertvector(probe, Ints)); }

  // What a Probe would hold, as shares, from those members' outlooks.
  Wide3 from_afar(const Packet<int32_t>& members, const Wide3& normal, Lanes lanes) const {
    Sums sums{zeros, zeros};
    for (size_t half = 0; half < 2; ++half) {
      const Wide4 words =
          fetch(lanes, [&](size_t lane) { return std::bit_cast<std::array<Quad, 2>>(outlooks[members[lane]])[half]; });
      const std::array each{bits_of(words.xyz.x), bits_of(words.xyz.y), bits_of(words.xyz.z), bits_of(words.w)};
      for (int bin = 0; bin < Bins::cells / 2; ++bin)
        add_bin(sums, static_cast<int>(half) * Bins::cells / 2 + bin, normal,
                real(each[bin / 4] >> 8 * (bin % 4) & 255));
    }
    return sums.open / (sums.all * 255);
  }

  Crowd crowd;
  // Those with any detail.
  Crowd near;
  std::vector<uint32_t> giants;
  // By actor.
  std::vector<Card> cards;
  // By member. They are whole only for those that lack some detail.
  std::vector<Outlook> outlooks;
  // By those that are probed.
  std::vector<Openness> openness;
  std::vector<Matte> matte;

 private:
  // For each bin, the sum of some directions in it, and last the sky's light from them.
  using BinLights = std::array<Vec4, Bins::cells>;

  // Of the light, the view and the view overhead.
  struct Sums {
    Wide3 open;
    Wide3 all;
  };

  static BinLights bin_lights(const SkyMap& sky) {
    BinLights all;
    for (int bin = 0; bin < Bins::cells; ++bin) {
      const Wide3 ways = fetch(all_lanes, [&](size_t lane) {
                           return quad(Bins::direction(bin, lattice_point(static_cast<int>(lane), packet_size)));
                         }).xyz;
      all[bin] = {total(ways.x, all_lanes), total(ways.y, all_lanes), total(ways.z, all_lanes),
                  total(luminance(sky.at(ways, all_lanes)) + 1e-12F, all_lanes)};
    }
    return all;
  }

  HWY_INLINE void add_bin(Sums& sums, int bin, const Wide3& normal, const Wide& open) const {
    const Wide facing = max(dot(normal, Vec3(bins_[bin])), 0);
    const Wide3 weights(facing * bins_[bin].w, facing, bin >= Bins::cells * 3 / 4 ? facing + 0.5F : 0);
    sums = {mul_add(weights, open, sums.open), sums.all + weights};
  }

  static std::vector<Vec3> ways_by_bin(int rays) {
    std::vector<Vec3> all(size_t{Bins::cells} * rays);
    for (int ray = 0; ray < Bins::cells * rays; ++ray)
      all[ray] = Bins::direction(ray / rays, lattice_point(ray % rays, rays));
    return all;
  }

  // Scenery is traced, from the centers of a packet of members.
  void look_past_scenery(std::span<const Vec3> ways, size_t begin, size_t end) {
    const Lanes lanes = Lanes::first(end - begin);
    for (const size_t lane : lanes) outlooks[begin + lane].fill(255);
    if (cast_.scenery().empty()) return;
    const Wide3 centers =
        fetch(lanes, [&](size_t lane) { return quad(cast_.actors()[crowd.members[begin + lane]].center()); }).xyz;
    const size_t rays = ways.size() / Bins::cells;
    for (size_t bin = 0; bin < Bins::cells; ++bin) {
      Wide open = 255;
      for (const Vec3 way : ways.subspan(bin * rays, rays))
        open = open - only(blocked(cast_.scenery(), rays_from(centers, 0.5F, way), lanes),
                           Wide(255.0F / static_cast<float>(rays)));
      for (const size_t lane : lanes) outlooks[begin + lane][bin] = static_cast<uint8_t>(open[lane]);
    }
  }

  void fill_probes(const std::vector<uint32_t>& far, const Acuity& acuity, const Effort& effort) {
    if (!near.members.empty()) openness = crowd_openness(cast_, near, effort.depth_maps);
    append(openness, giant_openness(cast_, giants, acuity, effort));
    matte.resize(openness.size());
    const std::optional<Thicket> beyond = far.empty() ? std::nullopt : std::optional(Thicket(cast_, crowd, far));
    run_chunks(openness.size(), 128, [&](size_t begin, size_t end) {
      for (size_t probed = begin; probed < end; ++probed) {
        const bool small = probed < near.members.size();
        const uint32_t actor = small ? near.members[probed] : giants[probed - near.members.size()];
        if (small) {
          Outlook outlook = outlooks[cards[actor].member];
          if (beyond) beyond->hide(cast_.actors()[actor].center(), outlook);
          for (size_t bin = 0; bin < outlook.size(); ++bin)
            for (uint8_t& open : openness[probed][bin]) open = static_cast<uint8_t>(open * (outlook[bin] + 1) >> 8U);
        }
        cards[actor].probed = static_cast<int32_t>(probed);
        cards[actor].exposure = sum_bins(cast_.actors()[actor], probed);
      }
    });
  }

  void look_through_all() {
    const Thicket all(cast_, crowd, crowd.members);
    run_chunks(outlooks.size(), 1024, [&](size_t begin, size_t end) {
      for (size_t member = begin; member < end; ++member) {
        Card& card = cards[crowd.members[member]];
        Outlook& outlook = outlooks[member];
        all.hide(cast_.actors()[crowd.members[member]].center(), outlook);
        const auto open = static_cast<float>(std::accumulate(outlook.begin(), outlook.end(), 0));
        card.exposure = glm::mix(open / (255 * Bins::cells), card.exposure, card.detail);
      }
    });
  }

  // Returns the share of the whole body's view that is open.
  float sum_bins(const Actor& actor, size_t probed) {
    const ProbeSites& sites = actor.prototype->sites();
    float exposure = 0;
    for (size_t first = 0; first < ProbeSites::count; first += packet_size) {
      const Wide3 normal =
          basis_of(actor.turn)
              .out({Wide(&sites.normals[0][first]), Wide(&sites.normals[1][first]), Wide(&sites.normals[2][first])});
      for (size_t side = 0; side < 2; ++side) {
        const Wide3 facing = side == 0 ? normal : -normal;
        Sums sums{zeros, zeros};
        // How the light, open and in all, grows with the normal's height.
        Wide2 rise{0, 0};
        for (int bin = 0; bin < Bins::cells; ++bin) {
          const Wide open = from_bytes(&openness[probed][bin][first]);
          add_bin(sums, bin, facing, open);
          const Wide gain = only(dot(facing, Vec3(bins_[bin])) > 0, Wide(bins_[bin].y * bins_[bin].w));
          rise = {mul_add(gain, open, rise.x), rise.y + gain};
        }
        const Wide3 shares = sums.open / sums.all;
        // A steep normal must turn further to gain the same height.
        const Wide slope =
            clamp((rise.x - shares.x * rise.y) / (sums.all.x * max(0.5F, 1 - square(facing.y))), -500, 500);
        exposure += total(shares.y, all_lanes);
        const Packet<Quad> each =
            rows(Wide3(shares.x - slope * facing.y, shares.y, shares.z) * (whole / 255.0F), slope * (whole / 255.0F));
        for (size_t lane = 0; lane < packet_size; ++lane)
          matte[probed][side][first + lane] = __builtin_convertvector(truncated(each[lane]), Probe);
      }
    }
    return exposure / (ProbeSites::count * 2 * 255);
  }

  const Cast& cast_;
  BinLights bins_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
