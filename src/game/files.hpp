// Where the files that a question names come from: texts that came with it, or the disk.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace oddsmith {

class Files {
public:
    using Texts = std::map<std::string, std::string>;
    enum class Disk { open, closed };

    Files() = default;
    Files(Texts given, Disk disk) : texts_(std::move(given)), has_disk_(disk == Disk::open) {}

    bool has_disk() const { return has_disk_; }

    // A given text hides a file or anything bundled of the same name.
    bool is_given(const std::string& name) const { return texts_.contains(name); }
    bool exists(const std::string& name) const;
    bool is_folder(const std::string& name) const;
    std::vector<std::string> paths_in(const std::string& folder) const;  // in order

    // It stops soon after `most` bytes. Throws InputError.
    std::string read(const std::string& name, std::size_t most);

    // Those given and those read: all that another machine needs to read the question the same way.
    const Texts& texts() const { return texts_; }

private:
    std::vector<std::string> given_in(const std::string& folder) const;

    Texts texts_;
    bool has_disk_ = true;
};

}  // namespace oddsmith
