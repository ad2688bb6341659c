CXXFLAGS = -std=c++17 -O2 -Wall -Wextra
SOURCES = $(wildcard *.cpp)

main: $(SOURCES) $(wildcard *.h *.hpp)
	$(CXX) $(CXXFLAGS) -o $@ $(SOURCES)
