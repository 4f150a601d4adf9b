#include "client/assets/route.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>

namespace footfall {
namespace {

std::string RouteError(const std::string& text) {
  return std::string(ParseRoute(text, "walk.csv").status().message());
}

TEST(Route, ReadsFilesAsPeopleSaveThem) {
  for (const char* text : {
           "time,x,y,z,yaw\n0,0,0,0,0\n1.5,-2.5,3,4,90\n",
           "time,x,y,z,yaw\r0,0,0,0,0\r1.5,-2.5,3,4,90",
           "Time,X,Y,Z,YAW\r\n0,0,0,0,0\r\n  \r\n1.5,-2.5,3,4,90\r\n,,,,\r\n",
           "sep=;\ntime;x;y;z;yaw;\n0;0;0;0;0;\n1,5;-2,5;3;4;90;\n",
           "time\tx\ty\tz\tyaw\n0\t0\t0\t0\t0\n15e-1\t−2.5\t+3\t4.0\t450\n",
           "\"Walk, take 2\nx,1\n\ntime , x , y , z , yaw\n0, 0, 0, 0, 0\n1.5, \"-2.5\",3,4,90",
           "yaw,z,note,y,x,time\n0,0,\"a \"\"b\"\",\nc\",0,0,0\n90,4,5\" step,3,-2.5,1.5\n",
           "Time (s),x [m],y_m,z,Yaw (°),x_speed\n0,0,0,0,0,7\n1.5,-2.5,3,4,90\n",
           "time,x,y,z,yaw\ns,m,m,m,deg\n0,0,0,0,0\n1.5,-2.5,3,4,90\n",
           "```csv\n# time,x,y,z,yaw\n0,0,0,0,0\n# a pause\n1.5,-2.5,3,4,90\n```\n",
       }) {
    SCOPED_TRACE(text);
    const absl::StatusOr<Route> route = ParseRoute(text, "walk.csv");
    ASSERT_TRUE(route.ok()) << route.status();
    ASSERT_EQ(route->waypoints.size(), 2);
    EXPECT_EQ(route->end_s(), 1.5);
    EXPECT_EQ(route->waypoints[1].position_m, Point(-2.5, 3, 4));
    EXPECT_FLOAT_EQ(route->waypoints[1].yaw_rad, kPi / 2);
  }
}

TEST(Route, NamesTheLineAndColumnOfAFault) {
  const std::string start = "time,x,y,z,yaw\r\n0,0,0,0,0\r\n";
  const std::pair<std::string, std::string> cases[] = {
      {"", "walk.csv: the file is empty"},
      {"0,0,0,0,0\n", "walk.csv:1: no header"},
      {"title\ntime,x,y,z\n", "walk.csv:2: no column \"yaw\""},
      {"time,x,y,z,yaw (rad)\n", "walk.csv:1: no column \"yaw\", in degrees"},
      {"time,x,y,z,yaw,X\n", "walk.csv:1: columns 2 and 6 are both \"x\""},
      {"time,x,y,z,yaw\n", "walk.csv:1: no rows"},
      {"time,x,y,z,yaw\ns,cm,cm,cm,deg\n", "walk.csv:2: column 2 (x): \"cm\" is not the unit"},
      {start + "\n1,0,1.2m,0,0", "walk.csv:4: column 3 (y): \"1.2m\" is not a number"},
      {start + "1,NaN,0,0,0", "walk.csv:3: column 2 (x): \"NaN\" is not a number"},
      {start + "#N/A,0,0,0,0", "walk.csv:3: column 1 (time): \"#N/A\" is not a number"},
      {start + "1,0,0,\"1,250\",0", "walk.csv:3: column 4 (z): \"1,250\" is not a number"},
      {start + "1,0,0,0", "walk.csv:3: column 5 (yaw): \"\" is empty"},
      {start + "1,5,0,0,0,0", "walk.csv:3: 6 cells, but the header has 5"},
      {start + "1,\"0,0,0,0", "walk.csv:3: a quote is never closed"},
      {start + "0,0,0,0,0", "walk.csv:3: column 1 (time): \"0\" is not later"},
      {start + "3601,0,0,0,0", "walk.csv:3: column 1 (time): \"3601\" makes the route longer"},
      {start + "1,2e9,0,0,0", "walk.csv:3: column 2 (x): \"2e9\" is beyond the limit"},
      {start + std::string(20'000, ','), "walk.csv:3: more than 16384 columns"},
      {"time;x;y;z;yaw\n0,5;1.250;0;0;0", "walk.csv:2: column 2 (x): \"1.250\" is ambiguous"},
      {"time,x,y,z,yaw,note\n0,0,0,0,0,\"a\nb\"\nx,0,0,0,0", "walk.csv:4: column 1"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_EQ(RouteError(text).substr(0, message.size()), message);
  }
}

TEST(Route, ReadsTiltsAsPeopleSaveThem) {
  const Quat up_a_wall(Eigen::AngleAxisf(-kPi / 2, Vec3::UnitX()));
  for (const auto& [header, row] : {
           std::pair{"time,x,y,z,yaw,tilt_x,tilt_y,tilt_z,tilt_w",
                     "0,1,2,3,0,-0.70711,0,0,0.70711"},
           {"Time;X;Y;Z;Yaw;Tilt X;Tilt Y;Tilt Z;Tilt W", "0;1;2;3;0;-0,707;0;0;0,707"},
           {"tilt.w,tilt.x,tilt.y,tilt.z,time,x,y,z,yaw", "0.7,-0.7,0,0,0,1,2,3,0"},
           {"# tiltX\ttiltY\ttiltZ\ttiltW\ttime\tx\ty\tz\tyaw", "0.71\t0\t0\t−0.71\t0\t1\t2\t3\t0"},
           {"time,x,y,z,yaw,\"TILT_X\",tilt (y),tilt[z],tilt-w,tilt\r\ns,m,m,m,deg,-,-,-,-,deg",
            "0,1,2,3,0,-7.07e-1,0,0,7.07e-1,90"},
       }) {
    SCOPED_TRACE(header);
    const absl::StatusOr<Route> route = ParseRoute(std::string(header) + "\r\n" + row, "walk.csv");
    ASSERT_TRUE(route.ok()) << route.status();
    EXPECT_EQ(route->At(0).position_m, Point(1, 2, 3));
    EXPECT_NEAR(route->At(0).tilt.norm(), 1, 1e-6);
    EXPECT_LT(route->At(0).tilt.angularDistance(up_a_wall), 1e-3);
  }
  EXPECT_TRUE(ParseRoute("time,x,y,z,yaw\n0,0,0,0,0", "")->At(0).tilt.vec().isZero(0));
}

TEST(Route, RefusesPartOfATiltAndOneThatIsNoRotation) {
  const std::string start = "time,x,y,z,yaw,tilt_x,tilt_y,tilt_z,tilt_w\n0,0,0,0,0,0,0,0,1\n";
  const std::pair<std::string, std::string> cases[] = {
      {"time,x,y,z,yaw,tilt_x,tilt_y,tilt_z\n",
       "walk.csv:1: no column \"tilt_w\"; a tilt has tilt_x,tilt_y,tilt_z,tilt_w"},
      {"time,x,y,z,yaw,tilt_x,Tilt X\n", "walk.csv:1: columns 6 and 7 are both \"tilt_x\""},
      {start + "1,0,0,0,0",
       "walk.csv:3: column 6 (tilt_x): \"\" is empty; every row needs all nine"},
      {start + "1,0,0,0,0,0,0,0,0",
       "walk.csv:3: the tilt is 0 long, but a quaternion is 1 long; an upright root has 0,0,0,1"},
      {start + "1,0,0,0,0,-90,0,0,0", "walk.csv:3: the tilt is 90 long"},
      {start + "1,0,0,0,0,0,0,0,one", "walk.csv:3: column 9 (tilt_w): \"one\" is not a number"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_EQ(RouteError(text).substr(0, message.size()), message);
  }
}

TEST(Route, TiltsTheShortWayWhateverTheSign) {
  const Route route = ParseRoute(
                          "time,x,y,z,yaw,tilt_x,tilt_y,tilt_z,tilt_w\n0,0,0,0,0,0,0,0,1\n"
                          "2,0,0,0,0,0.7,0,0,-0.7\n",
                          "")
                          .value();
  EXPECT_TRUE((route.At(1).tilt * Vec3::UnitY()).isApprox(Vec3(0, 1, -1).normalized(), 1e-5f));
}

TEST(Route, MarkThatMayGroupThousandsIsNotGuessed) {
  const std::string tabs = "time\tx\ty\tz\tyaw\n0\t0\t0\t0\t0\n";
  const std::string semicolons = "time;x;y;z;yaw\n0;0;0;0;0\n";
  EXPECT_EQ(RouteError(tabs + "1\t-1,234\t0\t0\t0\n2\t2,468\t0\t0\t0"),
            "walk.csv:3: column 2 (x): \"-1,234\" is ambiguous; write -1234 if ',' groups "
            "thousands, or -1,2340 if it is the decimal mark");
  EXPECT_TRUE(RouteError(semicolons + "1;1.234;0;0;0").starts_with("walk.csv:3: column 2 (x)"));
  for (const std::string& text :
       {tabs + "1\t1,2340\t0\t0\t0", tabs + "1\t1,234\t0\t0\t0\n2\t0,234\t0\t0\t0",
        tabs + "0,5\t1,234\t0\t0\t0", tabs + "1\t1.234\t0\t0\t0", semicolons + "1;1,234;0;0;0"}) {
    EXPECT_EQ(ParseRoute(text, "").value().waypoints[1].position_m.x(), 1.234) << text;
  }
}

TEST(Route, RefusesWhatIsPastItsLimits) {
  std::string text = "time,x,y,z,yaw\n";
  for (size_t i = 0; i <= kMaxRouteRows; ++i) text += std::to_string(i) + "e-3,0,0,0,0\n";
  EXPECT_EQ(RouteError(text), "walk.csv:1000002: more than the limit of 1000000 rows");
}

TEST(Route, MovesStraightAndTurnsTheShortWay) {
  const Route route = ParseRoute("time,x,y,z,yaw\n1,0,0,0,170\n3,2,4,6,-170\n", "").value();
  EXPECT_EQ(route.At(1.5).position_m, Point(0.5, 1, 1.5));
  EXPECT_NEAR(Degrees(route.At(1.5).yaw_rad), 175, 1e-4);
  EXPECT_EQ(route.At(0).position_m, Point::Zero());
  EXPECT_EQ(route.At(3).position_m, Point(2, 4, 6));
  EXPECT_EQ(route.At(9).position_m, Point(2, 4, 6));
}

}  // namespace
}  // namespace footfall
