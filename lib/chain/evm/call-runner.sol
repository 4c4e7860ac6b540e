// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

/// Never deployed. An eth_call puts this code at the wallet's address, to run several calls on shared state.
contract CallRunner {
    struct Call {
        address to;
        bytes data;
        uint256 value;
    }

    struct Result {
        bool ok;
        bytes data;
        int256 coinChange;
    }

    receive() external payable {}

    function run(Call[] calldata calls) external returns (Result[] memory results) {
        results = new Result[](calls.length);
        for (uint256 i; i < calls.length; i++) {
            int256 before = int256(address(this).balance);
            (bool ok, bytes memory data) = calls[i].to.call{value: calls[i].value}(calls[i].data);
            results[i] = Result(ok, data, int256(address(this).balance) - before);
        }
    }
}
