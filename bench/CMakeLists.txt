foreach(name money_cards percent_family pig_duel yahtzee)
    add_executable(${name} EXCLUDE_FROM_ALL programs/${name}.cpp)
    target_link_libraries(${name} PRIVATE oddsmith_options)
endforeach()
