// Prints what `hadal pattern trace` prints, but from libbulletml.
// Usage: oracle FILE FRAMES RANK RAND TARGET_X TARGET_Y

#include <bulletml/bulletmlparser.h>
// The header below needs the one above.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <cstddef>
#include <exception>
#include <iomanip>
#include <iostream>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

namespace {

constexpr double full_turn = 360;
constexpr double down = full_turn / 2;
constexpr double degrees_per_radian = down / std::numbers::pi;

struct Point {
  double x = 0;
  double y = 0;
};

struct Course {
  double direction = down;
  double speed = 0;
};

class Body;

struct World {
  double rank = 0;
  double rand = 0;
  Point target;
  int frame = 0;
  std::vector<std::unique_ptr<Body>> bodies;
};

double wrapped(double degrees) {
  return degrees - (full_turn * std::floor(degrees / full_turn));
}

class Body final : public BulletMLRunner {
public:
  Body(BulletMLParser *pattern, World *world)
      : BulletMLRunner(pattern), world_(world) {}
  Body(BulletMLState *script, const Body &firer, Course course)
      : BulletMLRunner(script), world_(firer.world_),
        position_(firer.position_), course_(course) {}

  void tick() {
    if (vanished_) {
      return;
    }
    run();
    const double radians = course_.direction / degrees_per_radian;
    position_.x += (std::sin(radians) * course_.speed) + drift_.x;
    position_.y += (-std::cos(radians) * course_.speed) + drift_.y;
  }

  double getBulletDirection() override { return course_.direction; }
  double getBulletSpeed() override { return course_.speed; }
  double getBulletSpeedX() override { return drift_.x; }
  double getBulletSpeedY() override { return drift_.y; }
  double getDefaultSpeed() override { return 1; }
  double getRank() override { return world_->rank; }
  double getRand() override { return world_->rand; }
  int getTurn() override { return world_->frame; }
  double getAimDirection() override {
    const Point target = world_->target;
    return wrapped(degrees_per_radian *
                   std::atan2(target.x - position_.x, position_.y - target.y));
  }

  void doChangeDirection(double to) override {
    course_.direction = wrapped(to);
  }
  void doChangeSpeed(double to) override { course_.speed = to; }
  void doAccelX(double to) override { drift_.x = to; }
  void doAccelY(double to) override { drift_.y = to; }
  void doVanish() override { vanished_ = true; }

  void createSimpleBullet(double direction, double speed) override {
    std::cout << world_->frame << ',' << position_.x << ',' << position_.y
              << ',' << wrapped(direction) << ',' << speed << '\n';
  }
  void createBullet(BulletMLState *script, double direction,
                    double speed) override {
    createSimpleBullet(direction, speed);
    const Course course{.direction = wrapped(direction), .speed = speed};
    world_->bodies.push_back(std::make_unique<Body>(script, *this, course));
  }

private:
  World *world_;
  Point position_;
  Point drift_;
  Course course_;
  bool vanished_ = false;
};

void trace(const std::vector<std::string> &args) {
  BulletMLParserTinyXML pattern(args.at(1).c_str());
  pattern.build();
  const int frames = std::stoi(args.at(2));
  World world{
      .rank = std::stod(args.at(3)),
      .rand = std::stod(args.at(4)),
      .target = {.x = std::stod(args.at(5)), .y = std::stod(args.at(6))},
      .bodies = {}};
  world.bodies.push_back(std::make_unique<Body>(&pattern, &world));
  std::cout << "frame,x,y,direction,speed\n"
            << std::fixed << std::setprecision(3);
  for (; world.frame < frames; ++world.frame) {
    // Bullets fired in this frame first act in the next.
    const std::size_t acting = world.bodies.size();
    for (std::size_t index = 0; index < acting; ++index) {
      world.bodies.at(index)->tick();
    }
  }
}

} // namespace

int main(int argc, char **argv) {
  try {
    trace({argv, argv + argc});
  } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
