#pragma once

#include <map>
#include <memory>
#include <variant>

#include "graph/graph.h"

namespace retrofx::render {

/// Opens the readers of one render's feeds. Feeds of the same footage share one decoder, which
/// closes with the last of their readers.
class FeedReaders {
public:
    graph::Feed::Reader open(const graph::Node& node) {
        const auto& feed = std::get<graph::Feed>(node.work);
        if (!feed.footage) return feed.open();
        auto& known = shared_[feed.footage.get()];
        auto read = known.lock();
        if (!read) known = read = std::make_shared<graph::Footage::Reader>(feed.footage->open());
        return [read, size = node.size](FrameIndex frame) { return (*read)(frame, size); };
    }

private:
    std::map<const graph::Footage*, std::weak_ptr<graph::Footage::Reader>> shared_;
};

}  // namespace retrofx::render
