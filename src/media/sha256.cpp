#include "media/sha256.h"

#include <array>
#include <memory>
#include <vector>

extern "C" {
#include <libavutil/hash.h>
}

#include "base/interrupt.h"
#include "io/input_file.h"

namespace retrofx::media {
namespace {

class Sha256 {
public:
    Sha256() {
        if (av_hash_alloc(&context_, "SHA256") < 0) throw std::bad_alloc();
        av_hash_init(context_);
    }
    ~Sha256() { av_hash_freep(&context_); }
    Sha256(const Sha256&) = delete;
    Sha256& operator=(const Sha256&) = delete;

    void add(const void* bytes, std::size_t count) {
        av_hash_update(context_, static_cast<const std::uint8_t*>(bytes), count);
    }

    std::string finish() {
        std::array<char, 65> hex{};
        av_hash_final_hex(context_, reinterpret_cast<std::uint8_t*>(hex.data()), hex.size());
        return hex.data();
    }

private:
    AVHashContext* context_ = nullptr;
};

}  // namespace

std::string sha256_of_text(std::string_view text) {
    Sha256 sum;
    sum.add(text.data(), text.size());
    return sum.finish();
}

std::string sha256_of_file(const std::filesystem::path& path) {
    const InputFile file(path);
    Sha256 sum;
    std::vector<std::uint8_t> block(std::size_t{1} << 16U);
    for (std::int64_t offset = 0; offset < file.size(); offset += std::ssize(block)) {
        stop_if_interrupted();
        sum.add(block.data(), file.read_at(offset, block));
    }
    return sum.finish();
}

}  // namespace retrofx::media
